package dev.xcheck.check;

import dev.xcheck.model.reply.Reply;
import java.util.regex.Pattern;

/** Recognises the errors with which servers refuse a command that they lack. */
public final class UnsupportedError {
    private static final Pattern WORDS =
            Pattern.compile("(?i)(ERR )?(unknown|unsupported) (subcommand '|command|operation)");

    private UnsupportedError() {}

    public static boolean isSaidBy(Reply reply) {
        return reply instanceof Reply.Failure failure
                && WORDS.matcher(failure.text().chars()).lookingAt();
    }
}
