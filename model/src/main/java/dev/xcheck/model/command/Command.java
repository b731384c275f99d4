package dev.xcheck.model.command;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import java.util.List;

/**
 * A row of the command table.
 *
 * @param name in upper case, with a bar before a subcommand: {@code XGROUP|CREATE}
 * @param fewestWords the least number of words, the name included
 * @param queues whether it waits for EXEC inside a transaction
 */
record Command(String name, int fewestWords, int mostWords, Body body, boolean queues) {
    /** Parses the arguments and applies them, or throws a {@link CommandError} before it has changed anything. */
    interface Body {
        Reply run(Arguments arguments, Context context);
    }

    static Command exactly(int words, String name, Body body) {
        return new Command(name, words, words, body, true);
    }

    static Command atLeast(int words, String name, Body body) {
        return new Command(name, words, Integer.MAX_VALUE, body, true);
    }

    Command neverQueued() {
        return new Command(name, fewestWords, mostWords, body, false);
    }

    boolean isSubcommand() {
        return name.contains("|");
    }

    boolean takes(int words) {
        return words >= fewestWords && words <= mostWords;
    }

    Reply run(List<Bytes> words, Context context) {
        try {
            return body.run(new Arguments(words, isSubcommand() ? 2 : 1), context);
        } catch (CommandError error) {
            return error.reply();
        }
    }
}
