package dev.xcheck.script.read;

import dev.xcheck.script.read.Heard.Place;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;

/** Tells a Markdown list of steps from one that names commands, or talks about them. */
final class ListItems {
    private final BitSet items = new BitSet();
    private final BitSet bare = new BitSet();

    /** @param isBare whether it starts with a command's name, outside code and with no prompt */
    void add(int line, boolean isBare) {
        items.set(line);
        bare.set(line, isBare);
    }

    /** "- MULTI" and "- DEL removes it" are whole commands, so they count only if stream commands are listed too. */
    Predicate<Heard> talk(List<Heard> heard) {
        boolean listsSteps = heard.stream()
                .anyMatch(one -> items.get(one.line()) && one.place() == Place.STEPS && one.isStreamCommand());
        return one -> items.get(one.line()) && (one.place() == Place.DOUBTFUL || (!listsSteps && couldBeTalk(one)));
    }

    private boolean couldBeTalk(Heard command) {
        return !command.isStreamCommand()
                && (bare.get(command.line()) || command.words().size() == 1);
    }
}
