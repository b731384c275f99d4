package dev.xcheck.check.model;

import static java.util.stream.Collectors.joining;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Difference;
import dev.xcheck.check.DifferenceKind;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.InfoFields;
import dev.xcheck.check.LocatedDifference;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Severity;
import dev.xcheck.check.Signature;
import dev.xcheck.check.UnsupportedError;
import dev.xcheck.model.call.WokenClient;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import dev.xcheck.script.syntax.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Puts into words what differs at one step. */
final class MismatchBuilder {
    private static final Map<String, String> SHOWN_BY = Map.of(
            "XRANGE",
            "entries",
            "XPENDING",
            "pending records",
            "XINFO GROUPS",
            "groups",
            "XINFO CONSUMERS",
            "consumers");

    private static final Pattern DOCUMENTED_ID = Pattern.compile("[-+*$>]|\\(?\\d+(-(\\d+|\\*))?");

    private MismatchBuilder() {}

    /** A mismatch for each difference, the most telling first. */
    static List<Mismatch> of(int index, Step step, Trace.Exchange exchange, StepAttempt attempt) {
        String command = step.name();
        List<LocatedDifference> inState = InfoFields.worstFirst(attempt.inState());
        List<Mismatch> mismatches = new ArrayList<>();
        Optional<LocatedDifference> worst = inState.stream().findFirst();
        attempt.inReply().forEach(located -> mismatches.add(ofReply(index, step, located, worst)));
        if (!attempt.waitsAgree()) {
            mismatches.add(ofWaits(index, command, exchange, attempt));
        }
        inState.forEach(located -> mismatches.add(ofState(index, command, located)));
        return mismatches;
    }

    private static Mismatch ofReply(
            int index, Step step, LocatedDifference located, Optional<LocatedDifference> inState) {
        Difference difference = located.difference();
        if (difference.isOfShape()) {
            return ofShape(index, located);
        }
        if (difference.actual() instanceof Reply.Failure && !UnsupportedError.isSaidBy(difference.actual())) {
            if (difference.expected().equals(Reply.Status.QUEUED)) {
                return ofRefusal(
                        index,
                        located,
                        Severity.REPLY,
                        DifferenceKind.Special.REFUSED_EARLY,
                        " is refused when it is queued, not by EXEC");
            }
            if (!(difference.expected() instanceof Reply.Failure) && hasOddSpelling(step) && inState.isEmpty()) {
                return ofRefusal(
                        index,
                        located,
                        Severity.WORDING,
                        new DifferenceKind.Other("odd spelling"),
                        " refuses an odd spelling of an ID or a keyword");
            }
        }
        boolean harmsData = inState.filter(state -> InfoFields.severity(state.difference()) == Severity.DATA)
                .isPresent();
        Severity severity = severity(difference, harmsData);
        // Part of the symptom, so that an accepted wrong reply does not excuse harm that later comes with it.
        DifferenceKind kind = severity == Severity.WORDING
                ? DifferenceKind.ofWording(difference.expected())
                : harmsData
                        ? new DifferenceKind.Other(difference.kind().words() + ", and wrong data")
                        : difference.kind();
        String title = located.command()
                + switch (severity) {
                    case UNSUPPORTED -> " is not supported";
                    case WORDING -> " words an error differently";
                    default -> howItAnswers(difference);
                };
        return new Mismatch(
                new Signature(CheckKind.REPLY, difference.field(), located.command(), kind),
                severity,
                title,
                index,
                difference.asEvidence(located.query(), ""));
    }

    /** A refusal that is a trait of the server's parser, whichever command shows it. */
    private static Mismatch ofRefusal(
            int index, LocatedDifference located, Severity severity, DifferenceKind kind, String deed) {
        return new Mismatch(
                new Signature(CheckKind.REPLY, InfoFields.REPLY, located.command(), kind),
                severity,
                located.command() + deed,
                index,
                located.difference().asEvidence(located.query(), ""));
    }

    /** Redis takes white space and signs in an ID, and ends a keyword at a NUL. No documentation promises that. */
    private static boolean hasOddSpelling(Step step) {
        return step instanceof Step.Command command
                && (command.words(Role.ID).stream()
                                .anyMatch(
                                        id -> !DOCUMENTED_ID.matcher(id.chars()).matches())
                        || command.words(Role.OPTION).stream()
                                .anyMatch(option -> option.chars().contains("\0")));
    }

    private static String howItAnswers(Difference difference) {
        boolean shouldRefuse = difference.expected() instanceof Reply.Failure;
        if (difference.actual() instanceof Reply.Failure) {
            return shouldRefuse ? " gives the wrong error" : " refuses a valid command";
        }
        return shouldRefuse ? " accepts an invalid command" : " gives a wrong " + difference.field();
    }

    private static Severity severity(Difference difference, boolean harmsData) {
        if (UnsupportedError.isSaidBy(difference.actual()) && !UnsupportedError.isSaidBy(difference.expected())) {
            return Severity.UNSUPPORTED;
        }
        if (difference.actual() instanceof Reply.Failure actual
                && difference.expected() instanceof Reply.Failure expected
                && !harmsData) {
            return expected.code().equals(actual.code()) || UnsupportedError.isSaidBy(actual)
                    ? Severity.WORDING
                    : Severity.REPLY;
        }
        if (harmsData) {
            return Severity.DATA;
        }
        return InfoFields.severity(difference) == Severity.COUNTER ? Severity.COUNTER : Severity.REPLY;
    }

    /** No step is to blame for the form of a reply, or for a field that it lacks or has besides. */
    private static Mismatch ofShape(int index, LocatedDifference located) {
        Difference difference = located.difference();
        String field = Quoting.escape(difference.field());
        boolean lacks = difference.actual().equals(Difference.ABSENT);
        DifferenceKind ofPresence = lacks ? DifferenceKind.Special.MISSING : DifferenceKind.Special.EXTRA;
        DifferenceKind kind = difference.isOfPresence() ? ofPresence : new DifferenceKind.Other("other");
        String deed = !difference.isOfPresence()
                ? " answers in another form"
                : (lacks ? " lacks the field " : " has the unknown field ") + field;
        return new Mismatch(
                new Signature(
                        located.query().isEmpty() ? CheckKind.REPLY : CheckKind.STATE, field, located.command(), kind),
                Severity.REPLY,
                located.command() + deed,
                index,
                difference.asEvidence(located.query(), ""));
    }

    private static Mismatch ofState(int index, String command, LocatedDifference located) {
        if (located.difference().isOfShape()) {
            return ofShape(index, located);
        }
        String subject = located.field().equals(InfoFields.REPLY)
                ? SHOWN_BY.getOrDefault(located.command(), located.command())
                : located.field();
        return new Mismatch(
                located.signature(CheckKind.STATE, Optional.of(command)),
                InfoFields.severity(located.difference()),
                "Wrong " + subject + " after " + command,
                index,
                located.difference().asEvidence(located.query(), ""));
    }

    private static Mismatch ofWaits(int index, String command, Trace.Exchange exchange, StepAttempt attempt) {
        Optional<Reply> expected = attempt.outcome().reply();
        if (expected.isPresent() != exchange.reply().isPresent()) {
            String kind = expected.isPresent() ? "blocks" : "does not block";
            return new Mismatch(
                    new Signature(CheckKind.BLOCKING, InfoFields.REPLY, command, new DifferenceKind.Other(kind)),
                    Severity.REPLY,
                    command + " " + kind + " where it should" + (expected.isPresent() ? " not" : ""),
                    index,
                    Evidence.of(replyOrWait(expected), replyOrWait(exchange.reply())));
        }
        List<WokenClient> woken = StepComparison.woken(attempt.outcome());
        int surplus = exchange.woken().size() - woken.size();
        String kind = surplus == 0 ? "with a wrong reply" : surplus > 0 ? "too readily" : "too seldom";
        return new Mismatch(
                new Signature(CheckKind.BLOCKING, "woken", command, new DifferenceKind.Other(kind)),
                Severity.REPLY,
                command + " wakes blocked clients " + kind,
                index,
                Evidence.of(describe(woken), describe(exchange.woken())));
    }

    private static Evidence.Printed replyOrWait(Optional<Reply> reply) {
        return reply.map(Evidence.Printed::of).orElse(Evidence.Printed.described("the client blocks"));
    }

    private static String describe(List<WokenClient> woken) {
        Stream<String> each = woken.stream()
                .map(one -> "client " + one.client() + " gets " + one.reply().toString());
        return woken.isEmpty() ? "nobody is woken" : each.collect(joining("; "));
    }
}
