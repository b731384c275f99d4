package dev.xcheck.shrink.passes;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Changed copies of lists and scripts. */
final class ScriptEdits {
    private ScriptEdits() {}

    /** The list with others in place of the items from {@code from} up to {@code to}. */
    static <T> List<T> splice(List<T> items, int from, int to, List<T> others) {
        List<T> result = new ArrayList<>(items.subList(0, from));
        result.addAll(others);
        result.addAll(items.subList(to, items.size()));
        return result;
    }

    static <T> List<T> set(List<T> items, int index, T other) {
        return splice(items, index, index + 1, List.of(other));
    }

    /** The script with each word replaced, in order. */
    static Script reword(Script script, Function<CommandWord, Bytes> replacement) {
        return script.withSteps(
                script.steps().stream().map(step -> reword(step, replacement)).toList());
    }

    static Step reword(Step step, Function<CommandWord, Bytes> replacement) {
        List<Bytes> words = CommandWord.all(step).stream().map(replacement).toList();
        return commandOf(step)
                .map(command -> words.equals(command.words()) ? step : withWords(step, words))
                .orElseGet(() -> step instanceof Step.Restore ? new Step.Restore(words.get(0)) : step);
    }

    /** The step if it is a command, or the command that it repeats. */
    static Optional<Step.Command> commandOf(Step step) {
        if (step instanceof Step.Repeat repeat) {
            return Optional.of(repeat.command());
        }
        return step instanceof Step.Command command ? Optional.of(command) : Optional.empty();
    }

    /** A command of these words, sent by the step's client and as often. */
    static Step withWords(Step step, List<Bytes> words) {
        Step.Command changed =
                commandOf(step).map(command -> command.withWords(words)).orElseGet(() -> new Step.Command(0, words));
        return step instanceof Step.Repeat repeat ? new Step.Repeat(repeat.times(), changed) : changed;
    }

    /** The script with one word replaced wherever it has this role. */
    static Script rename(Script script, Role role, Bytes from, Bytes to) {
        return reword(script, word -> word.role() == role && word.text().equals(from) ? to : word.text());
    }
}
