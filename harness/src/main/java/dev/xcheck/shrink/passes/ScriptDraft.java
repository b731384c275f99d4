package dev.xcheck.shrink.passes;

import dev.xcheck.model.Timer;
import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.KeyspaceView;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.Predictions;
import dev.xcheck.script.Repeats;
import dev.xcheck.script.Script;
import dev.xcheck.script.Simulation;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.Role;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The script being shrunk: what is known about it, worked out on demand, and ways to edit it. */
public final class ScriptDraft {
    private final Script script;
    private final Profile profile;
    private @Nullable Simulation simulation;
    private @Nullable Set<Step> distinctSteps;
    private @Nullable Boolean steady;

    public ScriptDraft(Script script, Profile profile) {
        this.script = script;
        this.profile = profile;
    }

    /**
     * A script that is too long for most passes gets a repeat for each run of like commands, which they take for one
     * step.
     */
    public static ScriptDraft folding(Script script, Profile profile) {
        return new ScriptDraft(
                script.steps().size() > Passes.MEDIUM
                        ? script.withSteps(
                                List.copyOf(Repeats.folded(script.steps()).values()))
                        : script,
                profile);
    }

    /** Another script, under the same profile. */
    ScriptDraft of(Script other) {
        return new ScriptDraft(other, profile);
    }

    public Script script() {
        return script;
    }

    public int size() {
        return script.steps().size();
    }

    public int last() {
        return size() - 1;
    }

    Step step(int step) {
        return script.steps().get(step);
    }

    /** The command's name; empty for any other step. */
    String name(int step) {
        return ScriptEdits.commandOf(step(step)).map(Step.Command::name).orElse("");
    }

    /** The command's words; none for any other step. */
    List<Bytes> words(int step) {
        return ScriptEdits.commandOf(step(step)).map(Step.Command::words).orElse(List.of());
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

    public boolean isSimplifiedBy(Script other) {
        return ScriptOrder.SIMPLEST_FIRST.compare(other, script) < 0;
    }

    /** The script on the model, which tells the passes what each step does. */
    Simulation simulation() {
        if (simulation == null) {
            simulation = Simulation.of(sampled(), profile);
        }
        return simulation;
    }

    /** The script with one call for each repeat. That tells the passes enough, and costs far less to play. */
    private Script sampled() {
        return script.withSteps(script.steps().stream()
                .map(step -> step instanceof Step.Repeat repeat ? repeat.call(1) : step)
                .toList());
    }

    boolean meets(Mark mark) {
        return simulation().outcomes().stream()
                .anyMatch(outcome -> outcome.marks().contains(mark));
    }

    boolean isRefused(int step) {
        return simulation().result(step).filter(Reply.Failure.class::isInstance).isPresent();
    }

    KeyspaceView stateBefore(int step) {
        return Simulation.of(sampled().first(step), profile).runner().model().keyspace();
    }

    /** Whether the script has the same effects however the clock ticks. Otherwise it would fail only now and then. */
    boolean isSteady() {
        if (steady == null) {
            steady = !racesWithExpiry()
                    && !awaitsTimer()
                    && (allWords()
                                    .noneMatch(word -> word.isTime()
                                            ? !word.text().is("0")
                                            : word.text().is("*"))
                            || Predictions.takesOnePath(sampled(), profile));
        }
        return steady;
    }

    /** Whether a key is about to expire with no wait to let it. */
    private boolean racesWithExpiry() {
        return IntStream.range(0, last())
                .anyMatch(step -> step(step) instanceof Step.Command command
                        && command.setsNearDeadline()
                        && !(step(step + 1) instanceof Step.Wait wait && wait.millis() > 1));
    }

    /** Whether some step leaves work that the server's timer could do at any moment. */
    private boolean awaitsTimer() {
        if (allWords().noneMatch(word -> word.role() == Role.IID || word.text().is("CLAIM"))) {
            return false;
        }
        Simulation run = new Simulation(sampled(), new ModelRunner(script, profile), Simulation.START, 0);
        Timer timer = run.runner().model().timer();
        return script.steps().stream()
                .map(step -> run.playNext())
                .anyMatch(outcome -> timer.nextCheck() <= run.now()
                        || (outcome.marks().contains(Mark.XIDMPRECORD_NEW)
                                && !timer.expiries(run.now()).isEmpty()));
    }

    public Script without(int from, int to) {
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

    /** The script with each word replaced, going by the index of its step. */
    Script reword(BiFunction<Integer, CommandWord, Bytes> replacement) {
        return script.withSteps(IntStream.range(0, size())
                .mapToObj(i -> ScriptEdits.reword(step(i), word -> replacement.apply(i, word)))
                .toList());
    }

    /** The script with other words in one command, sent by the same client. */
    Script with(int step, List<Bytes> words) {
        return with(step, ScriptEdits.withWords(step(step), words));
    }
}
