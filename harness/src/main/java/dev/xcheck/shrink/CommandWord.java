package dev.xcheck.shrink;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.CommandSpecs;
import dev.xcheck.script.Role;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A word in its place.
 *
 * @param command the command's name; empty for the key of a restore step
 * @param previous the nearest word before it that is no {@code ~} or {@code =}
 */
record CommandWord(String command, int index, Role role, Bytes text, Bytes previous) {
    private static final Set<String> TIME_OPTIONS = Set.of("IDLE", "TIME", "BLOCK", "CLAIM");
    private static final int MIN_IDLE_INDEX = 4;

    static List<CommandWord> all(Step step) {
        if (!(step instanceof Step.Command command)) {
            return CommandSpecs.keys(step).stream()
                    .map(key -> new CommandWord("", 0, Role.KEY, key, Bytes.EMPTY))
                    .toList();
        }
        String name = command.name();
        List<Role> roles = command.roles();
        List<CommandWord> words = new ArrayList<>(roles.size());
        Bytes previous = Bytes.EMPTY;
        for (Bytes text : command.words()) {
            CommandWord word = new CommandWord(name, words.size(), roles.get(words.size()), text, previous);
            words.add(word);
            previous = word.isTrimMode() ? previous : text;
        }
        return words;
    }

    boolean isTrimMode() {
        return role == Role.OPTION && (text.is("~") || text.is("="));
    }

    /** Whether this is a number of milliseconds. */
    boolean isTime() {
        return role == Role.NUMBER
                && (TIME_OPTIONS.contains(previous.keyword())
                        || (command.endsWith("CLAIM") && index == MIN_IDLE_INDEX));
    }

    boolean isClient() {
        return role == Role.NUMBER && command.equals("CLIENT UNBLOCK");
    }

    /** Whether this is a number of entries. */
    boolean isCount() {
        return role == Role.NUMBER
                && !isTime()
                && !isClient()
                && !previous.is("RETRYCOUNT")
                && !previous.is("IDMP-DURATION")
                && !previous.is(Settings.NODE_BYTES);
    }

    boolean isAutomaticId() {
        return isNewId() && text.beforeNul().endsWith("*");
    }

    /** Whether this is the ID of an entry to add. */
    boolean isNewId() {
        return role == Role.ID && command.equals("XADD") && !previous.is("MINID");
    }
}
