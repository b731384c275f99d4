package dev.xcheck.tools.paste;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A command in redis-cli's quoting, without the remark that may follow it.
 *
 * @param guessed whether what was cut off could also have been part of the command
 */
record TypedLine(List<Bytes> words, boolean guessed) {
    private static final Pattern NAME = Pattern.compile("(?:@\\d{1,9}\\s++)?\"?(!?[A-Za-z]{2,24})\"?(?:[\\s;]|$)");
    private static final Pattern WORD = Pattern.compile(Typography.QUOTED + "|\\S++", Pattern.DOTALL);
    private static final Pattern SURE_REMARK = Pattern.compile("#++|//|<[-=]++|[-=]++>|--|<<++");
    private static final Pattern LIKELY_REMARK = Pattern.compile("#|//|/\\*|<[-=]|(?:\\(|- )[A-Za-z]");

    /** Trying every possible start of a remark would cost the square of a line's length. */
    private static final int MOST_TRIES = 4;

    static boolean startsWithCommand(String text) {
        Matcher name = NAME.matcher(text);
        return name.lookingAt() && StepTranslation.knows(Bytes.of(name.group(1)).keyword());
    }

    /** Whether the line is meant as a command, although a quote in it is broken. */
    static boolean isWholeBeforeQuote(String text) {
        String[] parts = text.split("\\s[\"']", 2);
        return parts.length == 2
                && tryToRead(parts[0] + " word")
                        .filter(line -> CommandRecognizer.isWhole(line.words()))
                        .isPresent();
    }

    static TypedLine read(String text) {
        try {
            return cut(text);
        } catch (IllegalArgumentException e) {
            throw new UnreadableInputException(
                    String.valueOf(e.getMessage()), "quote the words as redis-cli takes them");
        }
    }

    static Optional<TypedLine> tryToRead(String text) {
        try {
            return Optional.of(cut(text));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    /** A remark starts at the first mark that leaves a whole command before it, or else at the first sure one. */
    static TypedLine cut(String text) {
        List<Integer> sureStarts = new ArrayList<>();
        Matcher word = WORD.matcher(text);
        for (int tries = 0; tries < MOST_TRIES && word.find(); ) {
            boolean sure = SURE_REMARK.matcher(word.group()).matches();
            if (sure
                    || LIKELY_REMARK
                            .matcher(text)
                            .region(word.start(), text.length())
                            .lookingAt()) {
                tries++;
                List<Bytes> before = split(text.substring(0, word.start()));
                if (CommandRecognizer.isWhole(before)) {
                    return sure ? new TypedLine(before, false) : cutAtLikelyRemark(text, before);
                } else if (sure) {
                    sureStarts.add(word.start());
                }
            }
        }
        return new TypedLine(
                split(sureStarts.isEmpty() || isWhole(text) ? text : text.substring(0, sureStarts.get(0))), false);
    }

    /** In {@code XCLAIM ... 1-0 - JUSTID} the dash is one more ID, and what follows it has its place too. */
    private static TypedLine cutAtLikelyRemark(String text, List<Bytes> before) {
        if (!isWhole(text)) {
            return new TypedLine(before, CommandSpecs.roles(before).contains(Role.FIELD));
        }
        List<Bytes> all = split(text);
        return CommandSpecs.roles(all).get(before.size()) == Role.ID
                ? new TypedLine(all, false)
                : new TypedLine(before, true);
    }

    private static boolean isWhole(String text) {
        try {
            return CommandRecognizer.isWhole(split(text));
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    private static List<Bytes> split(String text) {
        return Quoting.split(new Bytes(text.endsWith(";") ? text.substring(0, text.length() - 1) : text));
    }
}
