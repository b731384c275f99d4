package dev.xcheck.check.portable;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.DataEffect;
import dev.xcheck.check.Difference;
import dev.xcheck.check.DifferenceKind;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.InfoFields;
import dev.xcheck.check.LocatedDifference;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.ReplyMismatches;
import dev.xcheck.check.Severity;
import dev.xcheck.check.Signature;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Step;
import java.util.ArrayList;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Turns the differences at one step into {@link Mismatch}es whose titles say what goes wrong. */
record PortableMismatches(int index, Step step) {
    private static final Map<String, String> SUBJECTS = Map.of(
            "XINFO CONSUMERS reply", "consumers",
            "XINFO CONSUMERS name", "consumers",
            "XINFO CONSUMERS pending", "consumer-pending",
            "XINFO GROUPS consumers", "consumer-count",
            "XINFO GROUPS pending", "pending-count",
            "XINFO STREAM groups", "group-count");

    private static final Set<String> NO_COUNTERS =
            Set.of("consumers", "first-entry", "last-entry", "last-generated-id", InfoFields.REPLY);

    Mismatch ofData(LocatedDifference located, DataEffect effect) {
        boolean inOtherKey = effect == DataEffect.CHANGES_OTHER_KEY;
        Optional<String> blamed = Optional.of(located.query().isEmpty() ? located.command() : step.name())
                .filter(any -> !inOtherKey);
        Signature signature = new Signature(checkOf(located), "data", blamed, new DifferenceKind.Other(effect.words()));
        return mismatch(signature, Severity.DATA, blamed.orElse("A command") + " " + effect.words(), located);
    }

    /** A command that both sides have refused has changed the data. */
    Mismatch ofHalfDone(LocatedDifference located, DataEffect effect) {
        String what = "refuses an invalid command, but " + effect.words();
        return mismatch(
                new Signature(CheckKind.STATE, "data", step.name(), new DifferenceKind.Other(what)),
                Severity.DATA,
                step.name() + " " + what,
                located);
    }

    /** One side has refused the command, or has not run the transaction. */
    Mismatch ofOutcome(LocatedDifference located, Optional<DataEffect> inState) {
        Optional<DataEffect> effect = inState.filter(
                one -> one != DataEffect.CHANGES_OTHER_KEY && !step.name().equals("EXEC"));
        Difference difference = located.difference();
        Mismatch plain = new ReplyMismatches(index, step).of(located, effect.isPresent(), false);
        if (!difference.isOfRefusal()) {
            String what = difference.actual() instanceof Reply.Nil
                    ? "is aborted although no watched key has changed"
                    : difference.expected() instanceof Reply.Nil
                            ? "runs although a watched key has changed"
                            : "gives another number of replies than it has commands";
            return mismatch(
                    new Signature(CheckKind.REPLY, InfoFields.REPLY, step.name(), new DifferenceKind.Other(what)),
                    Severity.REPLY,
                    step.name() + " " + what,
                    located);
        }
        DifferenceKind kind = difference.actual() instanceof Reply.Failure
                ? plain.signature().kind()
                : DifferenceKind.ofAcceptance(difference.expected());
        String harm = effect.map(one -> ", and " + one.words()).orElse("");
        Signature signature = new Signature(
                CheckKind.REPLY,
                InfoFields.REPLY,
                located.command(),
                effect.isEmpty() ? kind : new DifferenceKind.Other(kind.words() + harm));
        return mismatch(signature, effect.isEmpty() ? plain.severity() : Severity.DATA, plain.title() + harm, located);
    }

    Mismatch of(LocatedDifference located) {
        Difference difference = located.difference();
        if (difference.isOfShape()) {
            return ofShape(located);
        } else if (!located.query().isEmpty()) {
            return ofState(located);
        } else if (difference.isOfRefusal()) {
            return ofOutcome(located, Optional.empty());
        } else if (located.command().endsWith(" HELP")) {
            return mismatch(
                    new Signature(
                            CheckKind.REPLY,
                            InfoFields.REPLY,
                            located.command(),
                            new DifferenceKind.Other("other words for " + located.command())),
                    Severity.WORDING,
                    located.command() + " has another text",
                    located);
        }
        return DataEffects.inReply(located)
                .map(effect -> ofData(located, effect))
                .orElseGet(() -> ofValue(located));
    }

    private Mismatch ofValue(LocatedDifference located) {
        DifferenceKind kind = kindOf(located.difference());
        boolean whole = located.field().equals(InfoFields.REPLY);
        String what = !whole
                ? "is wrong about " + located.field()
                : switch (kind.words()) {
                    case "too high", "positive for zero" -> "answers with too high a number";
                    case "too low", "zero for positive" -> "answers with too low a number";
                    case "too many", "too few" -> "answers with " + kind.words() + " items";
                    case "list for nil" -> "answers with a list in place of nil";
                    case "nil for list" -> "answers with nil in place of a list";
                    default -> "answers with a wrong value";
                };
        Severity severity =
                InfoFields.severity(located.field()) == Severity.COUNTER ? Severity.COUNTER : Severity.REPLY;
        return mismatch(
                new Signature(CheckKind.REPLY, located.field(), located.command(), kind),
                severity,
                located.command() + " " + what,
                located);
    }

    private Mismatch ofState(LocatedDifference located) {
        String subject = SUBJECTS.getOrDefault(PortableComparison.place(located), located.field());
        boolean whole = subject.equals(InfoFields.REPLY);
        String title = whole
                ? located.command() + (located.difference().isOfRefusal() ? " fails" : " is malformed")
                : "Wrong " + subject;
        Signature signature = new Signature(
                CheckKind.STATE, whole ? located.command() : subject, step.name(), kindOf(located.difference()));
        return mismatch(
                signature,
                NO_COUNTERS.contains(subject) ? Severity.REPLY : Severity.COUNTER,
                title + " after " + step.name(),
                located);
    }

    private Mismatch ofShape(LocatedDifference located) {
        Difference difference = located.difference();
        if (difference.isOfPresence()) {
            return new ReplyMismatches(index, step).ofShape(located);
        }
        String expected = ReplyForms.noun(difference.expected());
        String actual = ReplyForms.noun(difference.actual());
        String what = difference.field().equals(InfoFields.ORDER)
                ? "does not list by name"
                : expected.equals(actual)
                        ? "has its fields in another order"
                        : "gives " + actual + " in place of " + expected;
        return mismatch(
                new Signature(checkOf(located), difference.field(), located.command(), new DifferenceKind.Other(what)),
                Severity.REPLY,
                located.command() + " " + what,
                located);
    }

    Mismatch ofClosedConnection() {
        Signature signature = new Signature(
                CheckKind.REPLY,
                InfoFields.CONNECTION,
                Optional.empty(),
                new DifferenceKind.Other("closed after an error"));
        return new Mismatch(
                signature,
                Severity.REPLY,
                "An error reply closes the connection",
                index,
                Evidence.of("the connection stays open", "the server closes it"));
    }

    private static DifferenceKind kindOf(Difference difference) {
        Reply actual =
                ReplyForms.reframed(difference.path(), difference.expected(), difference.actual(), new ArrayList<>());
        return new Difference(difference.path(), difference.field(), difference.expected(), actual).kind();
    }

    private static CheckKind checkOf(LocatedDifference located) {
        return located.query().isEmpty() ? CheckKind.REPLY : CheckKind.STATE;
    }

    private Mismatch mismatch(Signature signature, Severity severity, String title, LocatedDifference located) {
        return new ReplyMismatches(index, step).mismatch(signature, severity, title, located);
    }
}
