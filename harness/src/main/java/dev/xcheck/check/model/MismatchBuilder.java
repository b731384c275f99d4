package dev.xcheck.check.model;

import static java.util.stream.Collectors.joining;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Difference;
import dev.xcheck.check.DifferenceKind;
import dev.xcheck.check.DifferenceKind.Special;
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

/** Turns the differences at one step into {@link Mismatch}es, each with a signature and evidence. */
record MismatchBuilder(int index, Step step, Trace.Exchange exchange, StepAttempt attempt) {

    private static final Map<String, String> SHOWN_BY = Map.ofEntries(
            Map.entry("XRANGE", "entries"),
            Map.entry("XPENDING", "pending records"),
            Map.entry("XINFO GROUPS", "groups"),
            Map.entry("XINFO CONSUMERS", "consumers"));

    private static final Pattern DOCUMENTED_ID = Pattern.compile("[-+*$>]|\\(?\\d+(-(\\d+|\\*))?");

    /** A mismatch for each difference, the most severe first. */
    List<Mismatch> all() {
        List<LocatedDifference> inState = InfoFields.worstFirst(attempt.inState());
        List<Mismatch> mismatches = new ArrayList<>();
        attempt.inReply()
                .forEach(located ->
                        mismatches.add(ofReply(located, inState.stream().findFirst())));
        if (!attempt.waitsAgree()) {
            mismatches.add(ofWaits());
        }
        inState.forEach(located -> mismatches.add(ofState(located)));
        return mismatches;
    }

    private Mismatch mismatch(Signature signature, Severity severity, String title, LocatedDifference located) {
        return new Mismatch(
                signature, severity, title, index, located.difference().asEvidence(located.query(), ""));
    }

    private Mismatch ofReply(LocatedDifference located, Optional<LocatedDifference> inState) {
        Difference difference = located.difference();
        if (difference.isOfShape()) {
            return ofShape(located);
        }
        if (difference.actual() instanceof Reply.Failure && !UnsupportedError.isSaidBy(difference.actual())) {
            if (difference.expected().equals(Reply.Status.QUEUED)) {
                return ofRefusal(
                        located, Severity.REPLY, Special.REFUSED_EARLY, "is refused when it is queued, not by EXEC");
            }
            if (!(difference.expected() instanceof Reply.Failure) && hasOddSpelling(step) && inState.isEmpty()) {
                DifferenceKind odd = new DifferenceKind.Other("odd spelling");
                return ofRefusal(located, Severity.WORDING, odd, "refuses an odd spelling of an ID or a keyword");
            }
        }
        boolean harmsData = inState.filter(state -> InfoFields.severity(state.difference()) == Severity.DATA)
                .isPresent();
        Severity severity = severity(difference, harmsData);
        // Part of the signature, so that an accepted wrong reply does not excuse one that also changes state.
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
        return mismatch(
                new Signature(CheckKind.REPLY, difference.field(), located.command(), kind), severity, title, located);
    }

    /** The signature of a refusal that comes from the server's parser, and so is the same for any command. */
    private Mismatch ofRefusal(LocatedDifference located, Severity severity, DifferenceKind kind, String what) {
        Signature signature = new Signature(CheckKind.REPLY, InfoFields.REPLY, located.command(), kind);
        return mismatch(signature, severity, located.command() + " " + what, located);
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

    /** The signature of a wrong form, or a missing or extra field. It blames no step. */
    private Mismatch ofShape(LocatedDifference located) {
        Difference difference = located.difference();
        String field = Quoting.escape(difference.field());
        boolean lacks = difference.actual().equals(Difference.ABSENT);
        DifferenceKind ofPresence = lacks ? Special.MISSING : Special.EXTRA;
        DifferenceKind kind = difference.isOfPresence() ? ofPresence : new DifferenceKind.Other("other");
        String what = !difference.isOfPresence()
                ? " answers in another form"
                : (lacks ? " lacks the field " : " has the unknown field ") + field;
        CheckKind check = located.query().isEmpty() ? CheckKind.REPLY : CheckKind.STATE;
        return mismatch(
                new Signature(check, field, located.command(), kind),
                Severity.REPLY,
                located.command() + what,
                located);
    }

    private Mismatch ofState(LocatedDifference located) {
        if (located.difference().isOfShape()) {
            return ofShape(located);
        }
        String subject = located.field().equals(InfoFields.REPLY)
                ? SHOWN_BY.getOrDefault(located.command(), located.command())
                : located.field();
        Signature signature = located.signature(CheckKind.STATE, Optional.of(step.name()));
        return mismatch(
                signature,
                InfoFields.severity(located.difference()),
                "Wrong " + subject + " after " + step.name(),
                located);
    }

    private Mismatch ofWaits() {
        Optional<Reply> expected = attempt.outcome().reply();
        if (expected.isPresent() != exchange.reply().isPresent()) {
            String kind = expected.isPresent() ? "blocks" : "does not block";
            String what = kind + " where it should" + (expected.isPresent() ? " not" : "");
            return ofBlocking(
                    InfoFields.REPLY, kind, what, Evidence.of(replyOrWait(expected), replyOrWait(exchange.reply())));
        }
        List<WokenClient> woken = StepComparison.woken(attempt.outcome());
        int surplus = exchange.woken().size() - woken.size();
        String kind = surplus == 0 ? "with a wrong reply" : surplus > 0 ? "too readily" : "too seldom";
        return ofBlocking(
                "woken",
                kind,
                "wakes blocked clients " + kind,
                Evidence.of(describe(woken), describe(exchange.woken())));
    }

    private Mismatch ofBlocking(String field, String kind, String what, Evidence evidence) {
        Signature signature = new Signature(CheckKind.BLOCKING, field, step.name(), new DifferenceKind.Other(kind));
        return new Mismatch(signature, Severity.REPLY, step.name() + " " + what, index, evidence);
    }

    private static Evidence.Printed replyOrWait(Optional<Reply> reply) {
        return reply.map(Evidence.Printed::of).orElse(Evidence.Printed.described("the client blocks"));
    }

    private static String describe(List<WokenClient> woken) {
        Stream<String> each = woken.stream().map(one -> "client " + one.client() + " gets " + one.reply());
        return woken.isEmpty() ? "nobody is woken" : each.collect(joining("; "));
    }
}
