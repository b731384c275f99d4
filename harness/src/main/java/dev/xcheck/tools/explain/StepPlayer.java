package dev.xcheck.tools.explain;

import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.state.RemovalListener;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.Script;
import dev.xcheck.script.Simulation;
import dev.xcheck.script.Step;
import dev.xcheck.script.TransactionTracker;
import java.util.List;
import java.util.stream.IntStream;

/** Plays a script on the model a step at a time, and keeps the state before each and the reasons for its removals. */
final class StepPlayer {
    private final List<Step> steps;
    private final Simulation simulation;
    private final TransactionTracker transactions = new TransactionTracker();

    /** Nothing listens to the steps that are skipped: the reasons for one trim can name every entry of its stream. */
    private RemovalListener listener = RemovalListener.NONE;

    /** One that has played so many of the script's steps. */
    StepPlayer(Script script, Profile profile, int skipped) {
        this(script, profile, skipped, Simulation.START);
    }

    StepPlayer(Script script, Profile profile, int skipped, long start) {
        steps = script.steps();
        ModelRunner runner =
                new ModelRunner(script, profile, (stream, id, decision) -> listener.decided(stream, id, decision));
        simulation = new Simulation(script, runner, start, 0);
        IntStream.range(0, skipped).forEach(step -> advance());
    }

    StepState playNext() {
        Step step = steps.get(simulation.outcomes().size());
        List<Step> queued =
                transactions.answeredBy(step).stream().map(steps::get).toList();
        ModelRunner before = simulation.runner().copy();
        long start = simulation.now();
        RemovalReasons reasons = new RemovalReasons();
        listener = reasons;
        Outcome outcome = advance();
        ModelRunner after = simulation.runner();
        int database = after.model().databaseOf(step instanceof Step.Command command ? command.client() : 0);
        long now = simulation.now();
        return new StepState(
                before.in(database), after.in(database), database, outcome, queued, reasons, now, now - start);
    }

    private Outcome advance() {
        int index = simulation.outcomes().size();
        Outcome outcome = simulation.playNext();
        transactions.follow(steps.get(index), index, outcome.reply());
        return outcome;
    }

    /** The current state of the first database, with no step highlighted. */
    StepState still() {
        ModelRunner runner = simulation.runner();
        return new StepState(runner, runner, 0, Outcome.NONE, List.of(), new RemovalReasons(), simulation.now(), 0);
    }
}
