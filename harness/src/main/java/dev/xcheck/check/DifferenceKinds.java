package dev.xcheck.check;

import static java.util.stream.Collectors.joining;

import dev.xcheck.finding.Signature;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Quoting;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Says how two values differ, in words that hold for any names, IDs and sizes. */
final class DifferenceKinds {
    private static final int ERROR_WORDS = 4;

    private DifferenceKinds() {}

    static String of(Reply expected, Reply actual) {
        List<Reply> wanted = expected.items();
        List<Reply> got = actual.items();
        if (expected.getClass() == actual.getClass() && wanted.size() != got.size()) {
            return got.size() > wanted.size() ? "too many" : "too few";
        }
        if (expected.getClass() == actual.getClass()) {
            for (int i = 0; i < wanted.size(); i++) {
                if (!wanted.get(i).equals(got.get(i))) {
                    return of(wanted.get(i), got.get(i));
                }
            }
        }
        if (expected instanceof Reply.Int right
                && actual instanceof Reply.Int wrong
                && kind(right).equals(kind(wrong))) {
            return wrong.value() > right.value() ? "too high" : "too low";
        }
        // A server's own error can repeat names anywhere, without quotes.
        if (actual instanceof Reply.Failure) {
            return firstWords(kind(actual)) + " for "
                    + (expected instanceof Reply.Failure ? kind(expected) : "a reply");
        }
        return kind(actual) + " for " + kind(expected);
    }

    /** It is luck whether a time that has only just been set reads zero, so that makes no manner. */
    static String of(Difference difference) {
        if (InfoFields.isTime(difference.field())
                && difference.expected() instanceof Reply.Int right
                && difference.actual() instanceof Reply.Int wrong) {
            return (right.value() < 0) != (wrong.value() < 0)
                    ? wrong.value() < 0 ? Signature.UNSET : Signature.SET
                    : wrong.value() > right.value() ? "too high" : "too low";
        }
        return of(difference.expected(), difference.actual());
    }

    /** The manner of an error that has the right code and other words, whichever they are. */
    static String ofWording(Reply expected) {
        return "other words for " + kind(expected);
    }

    private static String firstWords(String error) {
        return Arrays.stream(error.split(" ", -1)).limit(ERROR_WORDS).collect(joining(" "));
    }

    private static String kind(Reply reply) {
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
