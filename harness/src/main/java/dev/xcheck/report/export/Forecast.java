package dev.xcheck.report.export;

import dev.xcheck.model.command.Outcome;
import dev.xcheck.model.command.WokenClient;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The model's replies to some steps, on one clock. A read that blocks has the reply that it gets in the end. */
final class Forecast {
    private final ModelRunner runner;
    private final Map<Integer, Reply> replies = new HashMap<>();
    private final Map<Integer, Integer> blockedAt = new HashMap<>();
    private long now;

    /** @param tick how far the clock moves with each step, besides the script's own waits */
    Forecast(Script script, Profile profile, long start, int tick) {
        runner = new ModelRunner(script, profile);
        now = start;
        for (int index = 0; index < script.steps().size(); index++) {
            play(index, script.steps().get(index));
            now += tick;
        }
        releaseUntil(Long.MAX_VALUE);
    }

    Optional<Reply> reply(int step) {
        return Optional.ofNullable(replies.get(step));
    }

    /** The reply to a query after the last step. */
    Reply read(List<Bytes> query) {
        return runner.read(query, now);
    }

    private void play(int index, Step step) {
        if (step instanceof Step.Wait wait) {
            now += wait.millis();
            releaseUntil(now);
        } else if (step instanceof Step.Restart) {
            releaseUntil(Long.MAX_VALUE);
        }
        Outcome outcome = runner.play(step, () -> now);
        keep(outcome.woken());
        if (step instanceof Step.Command command) {
            outcome.reply()
                    .ifPresentOrElse(reply -> replies.put(index, reply), () -> blockedAt.put(command.client(), index));
        }
    }

    private void releaseUntil(long time) {
        for (int client : new ArrayList<>(blockedAt.keySet())) {
            if (runner.model().deadline(client).orElse(Long.MAX_VALUE) <= time) {
                keep(runner.timeOut(client).woken());
            }
        }
    }

    private void keep(List<WokenClient> woken) {
        woken.forEach(wake -> replies.put(blockedAt.remove(wake.client()), wake.reply()));
    }
}
