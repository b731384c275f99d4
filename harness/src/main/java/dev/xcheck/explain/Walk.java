package dev.xcheck.explain;

import dev.xcheck.model.Model;
import dev.xcheck.model.command.Outcome;
import dev.xcheck.model.command.Wake;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.script.Playback;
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
final class Walk {
    private static final long START = 1_700_000_000_000L;

    private final Playback playback;
    private Reasons reasons = new Reasons();
    private long now = START;

    Walk(Script script, Profile profile) {
        playback = new Playback(script, profile, (stream, id, fate) -> reasons.decided(stream, id, fate));
    }

    /** A walk that has got through so many of the script's steps. */
    static Walk after(Script script, Profile profile, int steps) {
        Walk walk = new Walk(script, profile);
        script.steps().subList(0, steps).forEach(walk::advance);
        return walk;
    }

    static IntStream clients() {
        return IntStream.rangeClosed(0, StepText.MAX_CLIENT);
    }

    Moment play(Step step) {
        Playback before = playback.copy();
        Outcome outcome = advance(step);
        return new Moment(before, playback, outcome, reasons, now);
    }

    /** The state as it is, with no step to pick out. */
    Moment still() {
        return new Moment(playback, playback, Outcome.NONE, new Reasons(), now);
    }

    private Outcome advance(Step step) {
        reasons = new Reasons();
        return step instanceof Step.Wait wait ? waitUntil(now + wait.millis()) : playback.play(step, () -> now);
    }

    /** The server's timer is taken to be punctual: it wakes each client, and forgets each idempotent ID, when due. */
    private Outcome waitUntil(long end) {
        Model model = playback.model();
        List<Wake> woken = new ArrayList<>();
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
                    .forEach(late -> woken.addAll(playback.timeOut(late).woken()));
        } while (now < end);
        model.timer().sweep(now);
        return new Outcome(Optional.empty(), woken, List.of(), Set.of());
    }

    private long deadline(int client) {
        return playback.model().deadline(client).orElse(Long.MAX_VALUE);
    }
}
