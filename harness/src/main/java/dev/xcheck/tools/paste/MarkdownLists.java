package dev.xcheck.tools.paste;

import dev.xcheck.tools.paste.ParsedCommand.Place;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;

/** Distinguishes a Markdown list of steps from one that only names or discusses commands. */
final class MarkdownLists {
    private final BitSet items = new BitSet();
    private final BitSet bare = new BitSet();

    /** @param isBare whether it starts with a command's name, outside code and with no prompt */
    void add(int line, boolean isBare) {
        items.set(line);
        bare.set(line, isBare);
    }

    /** "- MULTI" and "- DEL removes it" are whole commands, so they count only if stream commands are listed too. */
    Predicate<ParsedCommand> talk(List<ParsedCommand> parsed) {
        boolean listsSteps = parsed.stream()
                .anyMatch(one -> items.get(one.line()) && one.place() == Place.STEPS && one.isStreamCommand());
        return one -> items.get(one.line()) && (one.place() == Place.DOUBTFUL || (!listsSteps && couldBeTalk(one)));
    }

    private boolean couldBeTalk(ParsedCommand command) {
        return !command.isStreamCommand()
                && (bare.get(command.line()) || command.words().size() == 1);
    }
}
