package dev.xcheck.tools.explain;

import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.Script;
import dev.xcheck.script.Simulation;
import java.util.stream.IntStream;

/** Plays a script on the model a step at a time, and keeps the state before each and the reasons for its removals. */
final class StepPlayer {

    private final Simulation simulation;
    private RemovalReasons reasons = new RemovalReasons();

    /** One that has played so many of the script's steps. */
    StepPlayer(Script script, Profile profile, int steps) {
        this(script, profile, steps, Simulation.START);
    }

    StepPlayer(Script script, Profile profile, int steps, long start) {
        ModelRunner runner =
                new ModelRunner(script, profile, (stream, id, decision) -> reasons.decided(stream, id, decision));
        simulation = new Simulation(script, runner, start, 0);
        IntStream.range(0, steps).forEach(step -> simulation.playNext());
    }

    StepState playNext() {
        ModelRunner before = simulation.runner().copy();
        reasons = new RemovalReasons();
        return new StepState(before, simulation.runner(), simulation.playNext(), reasons, simulation.now());
    }

    /** The current state, with no step highlighted. */
    StepState still() {
        return new StepState(
                simulation.runner(), simulation.runner(), Outcome.NONE, new RemovalReasons(), simulation.now());
    }
}
