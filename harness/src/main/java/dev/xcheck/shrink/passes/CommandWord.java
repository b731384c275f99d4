package dev.xcheck.shrink.passes;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.CommandFlag;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import java.util.ArrayList;
import java.util.List;

/**
 * A word of a command, with its role and context.
 *
 * @param command the command's name; empty for the key of a restore step
 * @param previous the nearest word before it that is no {@code ~} or {@code =}
 * @param isTime whether it is a number of milliseconds
 */
record CommandWord(String command, int index, Role role, Bytes text, Bytes previous, boolean isTime) {

    static List<CommandWord> all(Step step) {
        if (step instanceof Step.Repeat repeat) {
            return all(repeat.command());
        }
        if (!(step instanceof Step.Command command)) {
            return step.keys().stream()
                    .map(key -> new CommandWord("", 0, Role.KEY, key, Bytes.EMPTY, false))
                    .toList();
        }
        String name = command.name();
        List<Role> roles = command.roles();
        List<CommandWord> words = new ArrayList<>(roles.size());
        Bytes previous = Bytes.EMPTY;
        for (Bytes text : command.words()) {
            int index = words.size();
            boolean isTime = roles.get(index) == Role.NUMBER
                    && command.spec().timeAt(command.words(), index).isPresent();
            CommandWord word = new CommandWord(name, index, roles.get(index), text, previous, isTime);
            words.add(word);
            previous = word.isTrimMode() ? previous : text;
        }
        return words;
    }

    boolean isTrimMode() {
        return role == Role.OPTION && (text.is("~") || text.is("="));
    }

    boolean isClient() {
        return role == Role.NUMBER && CommandSpecs.of(command).is(CommandFlag.OTHER_CLIENT);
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
