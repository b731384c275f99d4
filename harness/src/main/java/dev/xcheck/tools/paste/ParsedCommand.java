package dev.xcheck.tools.paste;

import dev.xcheck.model.reply.Bytes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A command as the file has it.
 *
 * @param micros when the server ran it, in Unix microseconds, or {@link #UNTIMED}
 * @param madeId the ID that the file shows as its reply
 */
record ParsedCommand(
        int line,
        Place place,
        int database,
        List<Bytes> words,
        long micros,
        @Nullable String madeId) {
    static final long UNTIMED = -1;

    /** Where in the text a command was found, which says how likely it is to be a step. */
    enum Place {
        STEPS,
        /** On a bare line that could as well be a sentence. */
        DOUBTFUL,
        /** In a paragraph or a comment. */
        MENTION,
        /** Under a heading such as "Expected behavior". */
        EXPECTED,
        /** Under a heading such as "Actual result". */
        ACTUAL
    }

    boolean isStreamCommand() {
        return CommandRecognizer.isStreamCommand(words);
    }

    ParsedCommand withMadeId(String id) {
        return new ParsedCommand(line, place, database, words, micros, id);
    }
}
