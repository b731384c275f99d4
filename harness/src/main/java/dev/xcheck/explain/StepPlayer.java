package dev.xcheck.explain;

import dev.xcheck.model.Model;
import dev.xcheck.model.command.Outcome;
import dev.xcheck.model.command.WokenClient;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Plays a script's steps on the model, on a clock that only {@code !wait} moves. */
final class StepPlayer {
    private static final long START = 1_700_000_000_000L;

    private final ModelRunner runner;
    private RemovalReasons reasons = new RemovalReasons();
    private long now = START;

    StepPlayer(Script script, Profile profile) {
        runner = new ModelRunner(script, profile, (stream, id, decision) -> reasons.decided(stream, id, decision));
    }

    /** A walk that has got through so many of the script's steps. */
    static StepPlayer after(Script script, Profile profile, int steps) {
        StepPlayer player = new StepPlayer(script, profile);
        script.steps().subList(0, steps).forEach(player::advance);
        return player;
    }

    static IntStream clients() {
        return IntStream.rangeClosed(0, StepText.MAX_CLIENT);
    }

    StepState play(Step step) {
        ModelRunner before = runner.copy();
        Outcome outcome = advance(step);
        return new StepState(before, runner, outcome, reasons, now);
    }

    /** The state as it is, with no step to pick out. */
    StepState still() {
        return new StepState(runner, runner, Outcome.NONE, new RemovalReasons(), now);
    }

    private Outcome advance(Step step) {
        reasons = new RemovalReasons();
        return step instanceof Step.Wait wait ? waitUntil(now + wait.millis()) : runner.play(step, () -> now);
    }

    /** The server's timer is taken to be punctual: it wakes each client, and forgets each idempotent ID, when due. */
    private Outcome waitUntil(long end) {
        Model model = runner.model();
        List<WokenClient> woken = new ArrayList<>();
        do {
            now = clients()
                    .boxed()
                    .flatMapToLong(client ->
                            LongStream.of(deadline(client), model.timer().claimableAt(client)))
                    .filter(time -> time > now)
                    .reduce(end, Math::min);
            woken.addAll(model.timer().check(now).woken());
            clients()
                    .filter(client -> deadline(client) <= now)
                    .forEach(late -> woken.addAll(runner.timeOut(late).woken()));
        } while (now < end);
        model.timer().sweep(now);
        return new Outcome(Optional.empty(), woken, List.of(), Set.of());
    }

    private long deadline(int client) {
        return runner.model().deadline(client).orElse(Long.MAX_VALUE);
    }
}
