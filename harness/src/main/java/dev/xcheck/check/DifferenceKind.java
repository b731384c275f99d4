package dev.xcheck.check;

import static java.util.stream.Collectors.joining;

import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Trace;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * How two values differ, in words that hold for any names, IDs and sizes. The words go into signatures and so into the
 * IDs of findings: changing them breaks baselines.
 */
public sealed interface DifferenceKind {

    /** The kinds that triage treats specially. */
    enum Special implements DifferenceKind {
        /** A field that a reply lacks. */
        MISSING("missing"),
        /** A field that a reply should not have. */
        EXTRA("extra"),
        /** A time that should be -1, for never. */
        SET("set"),
        /** A time that should not be -1. */
        UNSET("unset"),
        /** An error in place of QUEUED. */
        REFUSED_EARLY("refused when queued"),
        /** A timer that has not acted when it should have. */
        LATE("late"),
        /** A timer that has acted before its time. */
        EARLY("early"),
        /** A reply other than the one that a case spells out. */
        NOT_AS_WRITTEN("not as written");

        private final String words;

        Special(String words) {
            this.words = words;
        }

        @Override
        public String words() {
            return words;
        }
    }

    /** A reply that is missing, surplus or malformed. */
    record OutOfStep(String words) implements DifferenceKind {}

    record Other(String words) implements DifferenceKind {}

    String words();

    /** Reads the words as a case or a report has stored them. */
    static DifferenceKind parse(String words) {
        return Arrays.<DifferenceKind>stream(Special.values())
                .filter(kind -> kind.words().equals(words))
                .findFirst()
                .orElseGet(() ->
                        words.matches("(missing|surplus|malformed) reply.*") ? new OutOfStep(words) : new Other(words));
    }

    static DifferenceKind of(Trace.Fault fault) {
        return fault.kind() == Trace.Fault.Kind.OUT_OF_STEP ? new OutOfStep(fault.cause()) : new Other(fault.cause());
    }

    /** For two times. Zero is no kind of its own: a time that was just set reads zero only by luck. */
    static DifferenceKind ofTimes(long expected, long actual) {
        if ((expected < 0) != (actual < 0)) {
            return actual < 0 ? Special.UNSET : Special.SET;
        }
        return new Other(actual > expected ? "too high" : "too low");
    }

    /** For an error with the right code and a different message. */
    static DifferenceKind ofWording(Reply expected) {
        return new Other("other words for " + type(expected));
    }

    static DifferenceKind of(Reply expected, Reply actual) {
        List<Reply> wanted = expected.items();
        List<Reply> got = actual.items();
        if (expected.getClass() == actual.getClass() && wanted.size() != got.size()) {
            return new Other(got.size() > wanted.size() ? "too many" : "too few");
        }
        for (int i = 0; expected.getClass() == actual.getClass() && i < wanted.size(); i++) {
            if (!wanted.get(i).equals(got.get(i))) {
                return of(wanted.get(i), got.get(i));
            }
        }
        if (expected instanceof Reply.Int right
                && actual instanceof Reply.Int wrong
                && type(right).equals(type(wrong))) {
            return new Other(wrong.value() > right.value() ? "too high" : "too low");
        }
        if (actual instanceof Reply.Failure) {
            // A server's own error can repeat names anywhere, without quotes, so only its first words count.
            String start = Arrays.stream(type(actual).split(" ", -1))
                    .limit(4)
                    .map(word -> word.replaceAll("\\d+", "N"))
                    .collect(joining(" "));
            return new Other(start + " for " + (expected instanceof Reply.Failure ? type(expected) : "a reply"));
        }
        return new Other(type(actual) + " for " + type(expected));
    }

    /** For an invalid command that got any reply but an error. */
    static DifferenceKind ofAcceptance(Reply expected) {
        return new Other("accepted for " + type(expected));
    }

    private static String type(Reply reply) {
        if (reply instanceof Reply.Int number) {
            return number.value() == 0 ? "zero" : number.value() > 0 ? "positive" : "negative";
        } else if (reply instanceof Reply.Failure failure) {
            // From the first quote on, an error repeats the command's own words.
            return Quoting.escape(failure.text().chars().split("['`]", 2)[0]).strip();
        } else if (reply instanceof Reply.Array || reply instanceof Reply.Pairs) {
            return "list";
        }
        return reply.getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }
}
