package dev.xcheck.script;

import dev.xcheck.model.Timer;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.call.WokenClient;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A script played on the model with no server beside it: on a made-up clock, with a timer that is never late. */
public final class Simulation {

    /** A time for simulations that need no particular one. */
    public static final long START = 1_700_000_000_000L;

    private final Script script;
    private final ModelRunner runner;
    private final long millisPerStep;
    private final TransactionTracker transactions = new TransactionTracker();
    private final List<Outcome> outcomes = new ArrayList<>();
    private final Map<Integer, Reply> fromExec = new HashMap<>();
    private long now;

    /** One that has played no step yet. The clock moves by so much after each, and by the script's own waits. */
    public Simulation(Script script, ModelRunner runner, long start, long millisPerStep) {
        this.script = script;
        this.runner = runner;
        this.now = start;
        this.millisPerStep = millisPerStep;
    }

    /** One that has played the whole script. */
    public static Simulation of(Script script, Profile profile, long start, long millisPerStep) {
        Simulation simulation = new Simulation(script, new ModelRunner(script, profile), start, millisPerStep);
        script.steps().forEach(step -> simulation.playNext());
        return simulation;
    }

    /** The whole script on a clock that only its waits move. */
    public static Simulation of(Script script, Profile profile) {
        return of(script, profile, START, 0);
    }

    public Outcome playNext() {
        Step step = script.steps().get(outcomes.size());
        Outcome outcome =
                step instanceof Step.Wait wait ? waitUntil(now + wait.millis()) : runner.play(step, () -> now);
        List<Reply> parts = outcome.reply().map(Reply::items).orElse(List.of());
        List<Integer> queued = transactions.answeredBy(step);
        for (int i = 0; i < Math.min(queued.size(), parts.size()); i++) {
            fromExec.put(queued.get(i), parts.get(i));
        }
        transactions.follow(step, outcomes.size(), outcome.reply());
        outcomes.add(outcome);
        now += millisPerStep;
        return outcome;
    }

    private Outcome waitUntil(long end) {
        Timer timer = runner.model().timer();
        Outcome outcome = Outcome.NONE;
        do {
            now = runner.model().blockedClients().stream()
                    .flatMapToLong(client -> LongStream.of(timer.deadline(client), timer.claimableAt(client)))
                    .filter(time -> time > now)
                    .reduce(end, Math::min);
            outcome = outcome.then(timer.runAt(now));
        } while (now < end);
        return outcome;
    }

    public ModelRunner runner() {
        return runner;
    }

    public long now() {
        return now;
    }

    /** Of each step so far. */
    public List<Outcome> outcomes() {
        return outcomes;
    }

    /** The reply that the step's client gets at once. */
    public Optional<Reply> reply(int step) {
        return outcomes.get(step).reply();
    }

    /** The same, but for a queued command its part of the reply to EXEC. */
    public Optional<Reply> result(int step) {
        return Optional.ofNullable(fromExec.get(step)).or(() -> reply(step));
    }

    /** As {@link #reply}, but for a read that blocks the reply that it gets in the end, which may be a timeout's. */
    public Optional<Reply> eventualReply(int step) {
        if (reply(step).isPresent() || !(script.steps().get(step) instanceof Step.Command read)) {
            return reply(step);
        }
        return IntStream.range(step + 1, outcomes.size())
                .boxed()
                .takeWhile(later -> !(script.steps().get(later) instanceof Step.Takeover))
                .flatMap(later -> outcomes.get(later).woken().stream())
                .filter(woken -> woken.client() == read.client())
                .map(WokenClient::reply)
                .findFirst()
                .or(() -> Optional.of(script.protocol().nilArray()));
    }

    /** The reply to a query after the steps so far. */
    public Reply read(List<Bytes> query) {
        return read(0, query);
    }

    public Reply read(int database, List<Bytes> query) {
        return runner.in(database).read(query, now);
    }
}
