package dev.xcheck.target.run;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.target.resp.Polling;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;

/**
 * A script's wait. A server runs its timers by counting ticks, and a slow machine gives it fewer of those. So a wait
 * lasts until its time has passed, and also until each server that tells its ticks has had as many as belong to it.
 */
final class WaitStep {
    /** Ticks of a tenth of a second are on time on all but the slowest machines, which keeps a wait at its length. */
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

    /** A server whose timer has stopped is given up on, and what it then shows is late. */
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
