package dev.xcheck.tools.history;

import dev.xcheck.model.Model;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.Simulation;
import dev.xcheck.script.Step;
import dev.xcheck.script.TransactionTracker;
import dev.xcheck.tools.history.ReaderNotes.Reason;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Plays a log on the model at its own times, and writes steps that take the same course at any speed. The model shows
 * what time has decided: which readers timed out, which keys and idempotent IDs expired, and which records were idle.
 */
final class LogReplay {
    private static final Profile NEWEST = Profile.intended();

    private final ModelRunner runner = new ModelRunner(new Model(NEWEST, Protocol.RESP2));
    private final Model model = runner.model();
    private final List<SourcedStep> written = new ArrayList<>();
    private final BlockedReaders readers = new BlockedReaders(model, written);
    private final List<Timing> timings;
    private final Reading.Clock clock;
    private final ReaderNotes notes;
    private long now;

    private LogReplay(List<SourcedStep> steps, Reading.Clock clock, ReaderNotes notes) {
        this.clock = clock;
        this.notes = notes;
        now = steps.stream()
                .mapToLong(step -> step.source().micros() / 1000)
                .filter(millis -> millis > 0)
                .findFirst()
                .orElse(0);
        boolean timed = now > 0;
        timings = clock == Reading.Clock.LOGGED && timed
                ? List.of()
                : List.of(new Deadlines(model, steps.size()), new IdempotentAdds(model), new IdleTimes(model, steps));
    }

    static Reading of(List<SourcedStep> steps, Reading.Clock clock, ReaderNotes notes) {
        LogReplay replay = new LogReplay(steps, clock, notes);
        long start = replay.now > 0 ? replay.now : Simulation.START;
        List<SourcedStep> unit = new ArrayList<>();
        TransactionTracker transactions = new TransactionTracker();
        for (SourcedStep one : steps) {
            unit.add(one);
            transactions.follow(one.step());
            if (!transactions.anyOpen()) {
                replay.take(unit);
                unit = new ArrayList<>();
            }
        }
        unit.forEach(
                unfinished -> notes.add(Reason.UNFINISHED, unfinished.source().line()));
        return new Reading(replay.written, start);
    }

    /** Takes one step, or a whole transaction. */
    private void take(List<SourcedStep> unit) {
        SourcedStep last = unit.get(unit.size() - 1);
        Source.Logged log = last.source().log();
        if (log != null) {
            advance(Math.max(now, log.micros() / 1000), log, last.source());
        }
        if (last.step() instanceof Step.Wait wait) {
            now += wait.millis();
        }
        boolean isEmptyTransaction = unit.size() == 2;
        if (!isEmptyTransaction) {
            play(unit);
        }
    }

    /** Does what the server's timers did up to a logged command. */
    private void advance(long time, Source.Logged next, Source source) {
        for (Optional<BlockedReaders.Claim> due = readers.nextClaim(time);
                due.isPresent();
                due = readers.nextClaim(time)) {
            pass(due.get().time(), source);
            play(List.of(due.get().read()));
        }
        readers.timeOut(time, next);
        pass(time, source);
    }

    private void pass(long time, Source source) {
        if (time > now && clock == Reading.Clock.LOGGED) {
            write(new Step.Wait(Math.toIntExact(Math.min(time - now, Integer.MAX_VALUE))), source);
        }
        now = Math.max(now, time);
        timings.forEach(timing -> timing.until(now).forEach(step -> write(step, source)));
        readers.served(model.timer().expire(now - 1, key -> true));
        model.timer().sweep(now - IdempotentAdds.SWEEP_DELAY_MILLIS);
    }

    private void play(List<SourcedStep> unit) {
        List<Timing.Rewrite> rewrites = timings.stream()
                .map(timing ->
                        timing.before(unit.stream().map(SourcedStep::step).toList(), now))
                .toList();
        Map<Integer, Reply> replies = new HashMap<>();
        OptionalInt reader = unit.size() == 1 ? readers.clientFor(unit.get(0), notes) : OptionalInt.empty();
        for (int index = 0; index < unit.size(); index++) {
            Step step = unit.get(index).step();
            Outcome outcome = runner.play(
                    reader.isPresent() ? new Step.Command(reader.getAsInt(), ((Step.Command) step).words()) : step,
                    () -> now);
            readers.served(outcome);
            List<Reply> answers = unit.size() == 1
                    ? outcome.reply().stream().toList()
                    : index == unit.size() - 1
                            ? outcome.reply().map(Reply::items).orElse(List.of())
                            : List.of();
            for (int n = 0; n < answers.size(); n++) {
                replies.put(unit.size() == 1 ? 0 : n + 1, answers.get(n));
            }
        }
        for (int index = 0; index < unit.size(); index++) {
            SourcedStep one = unit.get(index);
            if (!(one.step() instanceof Step.Command logged)) {
                written.add(one);
                continue;
            }
            Step.Command command = logged;
            for (Timing.Rewrite rewrite : rewrites) {
                command =
                        rewrite.of(command, Optional.ofNullable(replies.get(index)), step -> write(step, one.source()));
            }
            readers.write(one, command, reader);
        }
    }

    private void write(Step step, Source source) {
        written.add(new SourcedStep(step, Source.at(source.line(), source.log())));
    }
}
