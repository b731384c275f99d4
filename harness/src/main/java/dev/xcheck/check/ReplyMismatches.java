package dev.xcheck.check;

import dev.xcheck.check.DifferenceKind.Special;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Step;
import java.util.stream.IntStream;

/** Turns a difference in the reply to one step into a {@link Mismatch}. */
public record ReplyMismatches(int index, Step step) {

    /**
     * The mismatch, with a severity by what goes with it.
     *
     * @param changesState whether the state after the step differs too
     * @param harmsData whether its entries or pending records do
     */
    public Mismatch of(LocatedDifference located, boolean changesState, boolean harmsData) {
        Difference difference = located.difference();
        if (difference.isOfShape()) {
            return ofShape(located);
        }
        if (difference.actual() instanceof Reply.Failure && !UnsupportedError.isSaidBy(difference.actual())) {
            if (difference.expected().equals(Reply.Status.QUEUED)) {
                return ofRefusal(
                        located, Severity.REPLY, Special.REFUSED_EARLY, "is refused when it is queued, not by EXEC");
            }
            if (!(difference.expected() instanceof Reply.Failure) && hasOddSpelling() && !changesState) {
                DifferenceKind odd = new DifferenceKind.Other("odd spelling");
                return ofRefusal(located, Severity.WORDING, odd, "refuses an odd spelling of an ID or a keyword");
            }
        }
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

    /** A wrong form, or a missing or extra field, in a reply or in a dump. It blames no step. */
    public Mismatch ofShape(LocatedDifference located) {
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

    public Mismatch mismatch(Signature signature, Severity severity, String title, LocatedDifference located) {
        return new Mismatch(signature, severity, title, index, located.asEvidence(""));
    }

    /** A refusal that comes from the server's parser, and so is the same for any command. */
    private Mismatch ofRefusal(LocatedDifference located, Severity severity, DifferenceKind kind, String what) {
        Signature signature = new Signature(CheckKind.REPLY, InfoFields.REPLY, located.command(), kind);
        return mismatch(signature, severity, located.command() + " " + what, located);
    }

    private boolean hasOddSpelling() {
        return step instanceof Step.Command command
                && IntStream.range(0, command.words().size())
                        .anyMatch(i -> command.roles()
                                .get(i)
                                .isOddlySpelled(command.words().get(i)));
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
}
