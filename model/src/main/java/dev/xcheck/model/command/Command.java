package dev.xcheck.model.command;

import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A line of the command table.
 *
 * @param name in upper case, with a bar before a subcommand: {@code XGROUP|CREATE}
 * @param fewestWords the least number of words, the name included
 * @param feature what a server needs to know the command at all
 * @param queues whether it waits for EXEC inside a transaction
 */
record Command(
        String name,
        int fewestWords,
        int mostWords,
        Body body,
        @Nullable Feature feature,
        boolean queues) {
    /** Parses the arguments and applies them, or throws a {@link Refusal} before it has changed anything. */
    interface Body {
        Reply run(Arguments arguments, Context context);
    }

    static Command exactly(int words, String name, Body body) {
        return new Command(name, words, words, body, null, true);
    }

    static Command atLeast(int words, String name, Body body) {
        return new Command(name, words, Integer.MAX_VALUE, body, null, true);
    }

    Command needing(Feature needed) {
        return new Command(name, fewestWords, mostWords, body, needed, queues);
    }

    Command neverQueued() {
        return new Command(name, fewestWords, mostWords, body, feature, false);
    }

    boolean takes(int words) {
        return words >= fewestWords && words <= mostWords;
    }

    Reply run(List<Bytes> words, Context context) {
        try {
            return body.run(new Arguments(words, name.contains("|") ? 2 : 1), context);
        } catch (Refusal refusal) {
            return refusal.reply();
        }
    }
}
