package dev.xcheck.tools.paste;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import dev.xcheck.tools.history.Source;
import java.util.List;

/**
 * A command as the file has it.
 *
 * @param block the line of the fence that it stands in; 0 outside fences
 */
record ParsedCommand(Place place, int block, int database, List<Bytes> words, Source source) {
    /** Where in the text a command was found, which says how likely it is to be a step. */
    enum Place {
        STEPS,
        /** On a bare line that could as well be a sentence. */
        DOUBTFUL,
        /** After other words on its line. */
        EMBEDDED,
        /** In a paragraph or a comment. */
        MENTION,
        /** Under a heading such as "Expected behavior". */
        EXPECTED,
        /** Under a heading such as "Actual result". */
        ACTUAL
    }

    int line() {
        return source.line();
    }

    boolean isStreamCommand() {
        return CommandRecognizer.isStreamCommand(words);
    }

    List<Bytes> keys() {
        return CommandSpecs.words(CommandRecognizer.withoutClient(words), Role.KEY);
    }

    ParsedCommand with(Source changed) {
        return new ParsedCommand(place, block, database, words, changed);
    }
}
