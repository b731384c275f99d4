package dev.xcheck.shrink;

import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Keyspace;
import dev.xcheck.script.Role;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The script being shrunk: what is known about it, worked out on demand, and ways to edit it. */
final class ScriptDraft {
    private final Script script;
    private final Profile profile;
    private @Nullable DryRun dryRun;
    private @Nullable Set<Step> distinctSteps;
    private @Nullable Boolean steady;

    ScriptDraft(Script script, Profile profile) {
        this.script = script;
        this.profile = profile;
    }

    /** Another script, under the same profile. */
    ScriptDraft of(Script other) {
        return new ScriptDraft(other, profile);
    }

    Script script() {
        return script;
    }

    int size() {
        return script.steps().size();
    }

    int last() {
        return size() - 1;
    }

    Step step(int step) {
        return script.steps().get(step);
    }

    /** The command's name; empty for any other step. */
    String name(int step) {
        return step(step) instanceof Step.Command command ? command.name() : "";
    }

    /** The command's words; none for any other step. */
    List<Bytes> words(int step) {
        return step(step) instanceof Step.Command command ? command.words() : List.of();
    }

    Stream<CommandWord> allWords() {
        return script.steps().stream().flatMap(step -> CommandWord.all(step).stream());
    }

    boolean isAdd(int step) {
        return step >= 0 && step < size() && name(step).equals("XADD");
    }

    /** Whether the step lies deep in a run of XADDs, where one is as good as its neighbour. */
    boolean isAmidAdds(int step) {
        return IntStream.rangeClosed(step - 2, step + 1).allMatch(this::isAdd) && step + 1 < last();
    }

    /** The earlier steps that are worth trying together with this one. */
    IntStream partners(int step) {
        return IntStream.range(0, isAmidAdds(step) ? 0 : step).filter(earlier -> !isAmidAdds(earlier));
    }

    boolean has(Step step) {
        if (distinctSteps == null) {
            distinctSteps = new HashSet<>(script.steps());
        }
        return distinctSteps.contains(step);
    }

    boolean isSimplifiedBy(Script other) {
        return ScriptOrder.SIMPLEST_FIRST.compare(other, script) < 0;
    }

    DryRun dryRun() {
        if (dryRun == null) {
            dryRun = new DryRun(script, profile, 0);
        }
        return dryRun;
    }

    boolean isRefused(int step) {
        return dryRun().reply(step).filter(Reply.Failure.class::isInstance).isPresent();
    }

    Keyspace stateBefore(int step) {
        return of(without(step, size())).dryRun().keyspace();
    }

    /**
     * Whether the script's course is the same however the clock ticks. One that is not would fail only now and then. A
     * clock that runs backwards shows up an idle time that meets its threshold with nothing to spare.
     */
    boolean isSteady() {
        if (steady == null) {
            steady = !awaitsTimer()
                    && (allWords()
                                    .noneMatch(word -> word.isTime()
                                            ? !word.text().is("0")
                                            : word.text().is("*"))
                            || IntStream.of(1, -1)
                                    .allMatch(tick -> new DryRun(script, profile, tick)
                                            .course()
                                            .equals(dryRun().course())));
        }
        return steady;
    }

    private boolean awaitsTimer() {
        return allWords()
                        .anyMatch(word -> word.role() == Role.IID || word.text().is("CLAIM"))
                && dryRun().awaitsTimer();
    }

    Script without(int from, int to) {
        return script.withSteps(ScriptEdits.splice(script.steps(), from, to, List.of()));
    }

    Script without(IntPredicate dropped) {
        return script.withSteps(IntStream.range(0, size())
                .filter(dropped.negate())
                .mapToObj(this::step)
                .toList());
    }

    Script with(int step, Step replacement) {
        return script.withSteps(ScriptEdits.set(script.steps(), step, replacement));
    }

    /** The script with other words in one command, sent by the same client. */
    Script with(int step, List<Bytes> words) {
        return with(step, new Step.Command(step(step) instanceof Step.Command command ? command.client() : 0, words));
    }
}
