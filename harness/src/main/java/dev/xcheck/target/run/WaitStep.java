package dev.xcheck.target.run;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.target.resp.Polling;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;

/**
 * Carries out {@code !wait}. A server runs its timers by counting ticks, and a slow machine gives it fewer. So a wait
 * lasts until its time has passed, and until each server that reports its ticks has had as many as it should.
 */
final class WaitStep {
    /** At Redis's default of ten ticks a second, all but the slowest machines keep up. */
    private static final int USUAL_HZ = 10;

    private static final int SHORTEST_TICKED_MILLIS = 1000 / USUAL_HZ;

    private final ServerSession session;
    private final long startHz;
    private final long hz;
    private final long firstCycle;
    private long polls;

    private WaitStep(ServerSession session) {
        this.session = session;
        startHz = number("server", "hz").orElse(0);
        boolean slowed = startHz > USUAL_HZ && session.server().isOwn() && setHz(USUAL_HZ);
        hz = slowed ? USUAL_HZ : startHz;
        firstCycle = cycles().orElse(0);
    }

    static void pass(int millis, List<ServerSession> sessions) {
        List<WaitStep> waits = millis < SHORTEST_TICKED_MILLIS
                ? List.of()
                : sessions.stream().map(WaitStep::new).toList();
        Polling.sleep(Duration.ofMillis(millis));
        waits.forEach(wait -> wait.awaitTicks(millis));
    }

    /** Gives up on a server whose timer has stopped. The checks then report its timers as late. */
    private void awaitTicks(int millis) {
        long ticks = millis * hz / 1000;
        Polling.until(session.timeout(), () -> {
            polls++;
            return cycles().stream().allMatch(cycle -> cycle - firstCycle - polls >= ticks);
        });
        if (hz != startHz) {
            setHz(startHz);
        }
    }

    /** An idle server's event loop goes round once for each tick, and once for each command. */
    private OptionalLong cycles() {
        return number("stats", "eventloop_cycles");
    }

    private OptionalLong number(String section, String field) {
        Reply info = session.control().ask(Bytes.list("INFO", section));
        return Bytes.of(ServerSession.fields(info).getOrDefault(field, "")).integer();
    }

    private boolean setHz(long wanted) {
        return session.control()
                .ask(Bytes.list("CONFIG", "SET", "hz", Long.toString(wanted)))
                .equals(Reply.Status.OK);
    }
}
