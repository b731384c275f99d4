package dev.xcheck.target.run;

import dev.xcheck.check.PortableFidelity;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Script;
import dev.xcheck.script.Simulation;
import dev.xcheck.target.Care;
import dev.xcheck.target.resp.Polling;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;

/**
 * Decides how long to listen to the readers of another implementation. No command that every server has tells whether
 * a client is blocked, so one counts as blocked if it stays silent while the server answers another connection.
 */
final class ReaderSilence {
    /** A difference that so short a wait may have caused is tried again with the longer one. */
    private static final Duration BRIEF = Duration.ofMillis(4);

    private static final Duration PATIENT = Duration.ofMillis(60);

    /** How much longer a reply is awaited if Redis would send one. */
    private static final int WHEN_DUE = 5;

    private final ServerSet servers;
    private final Duration usual;
    private final Duration whenDue;

    /** What Redis does in each step. It only sets how long to wait, and is not asked for a lone client. */
    private final List<Outcome> outcomes;

    private Outcome due = Outcome.NONE;

    ReaderSilence(ServerSet servers, Script script, PortableFidelity fidelity, Care care) {
        this.servers = servers;
        usual = care == Care.PATIENT ? PATIENT : BRIEF;
        whenDue = usual.multipliedBy(WHEN_DUE).plusMillis(2 * fidelity.wakeMillis());
        outcomes = script.needsOwnConnections()
                ? Simulation.of(script, Profile.named("redis-8.8")).outcomes()
                : List.of();
    }

    void expectStep(int index) {
        due = outcomes.isEmpty() ? Outcome.NONE : outcomes.get(index);
    }

    /** Waits after a read that may block, until it is answered or has been silent for long enough. */
    void afterRead(BooleanSupplier isAnswered) {
        await(due.reply().isPresent() ? whenDue : usual, isAnswered);
    }

    /** Waits after a step that may have woken readers. */
    void afterStep(IntPredicate isSilent) {
        Polling.until(whenDue, () -> due.woken().stream().noneMatch(woken -> isSilent.test(woken.client())));
        pause();
    }

    void pause() {
        await(usual, () -> false);
    }

    /** The round trips take longer on a busy machine, and so lengthen the wait there. */
    private void await(Duration time, BooleanSupplier isOver) {
        for (int half = 0; half < 2 && !Polling.until(time.dividedBy(2), isOver); half++) {
            servers.primary().control().ask(Bytes.list("PING"));
        }
    }
}
