package dev.xcheck.check.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.ExactFidelity;
import dev.xcheck.check.Mismatch;
import dev.xcheck.model.Timer;
import dev.xcheck.model.call.WokenClient;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.oracle.Checkers;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.Script;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** What the checks allow a server's timer, on traces of a model whose timer acts as each test says. */
class TimerChecksTest {
    private static final Profile PROFILE = Profile.named("redis-8.8.0").withoutDefects();
    private static final long START = 1_800_000_000_000L;
    private static final String PRODUCE = "XADD s 1 f v; XCFGSET s IDMP-DURATION 1; XADD s IDMP p a * f v; ";
    private static final String RETRY = "; XADD s IDMP p a * f v";
    private static final String BLOCK =
            "XADD s 1 f v; XGROUP CREATE s g 0; XREADGROUP GROUP g c STREAMS s >; @1 XREADGROUP GROUP g d BLOCK 0 CLAIM 200 STREAMS s >; ";

    /** What a server does at the end of each wait. */
    private interface Tick {
        List<WokenClient> at(Timer timer, long now);
    }

    private static final Tick IDLE = (timer, now) -> List.of();
    private static final Tick CHECKING = (timer, now) -> StepComparison.woken(timer.check(now));

    @Test
    void anExpiredIidMayStayOrGoForAWhile() {
        assertThat(titles(PRODUCE + "!wait 1500" + RETRY, IDLE)).isEmpty();
        assertThat(titles(PRODUCE + "!wait 1500" + RETRY, sweeping(0))).isEmpty();
    }

    @Test
    void anIidMayNotGoEarly() {
        assertThat(titles(PRODUCE + "!wait 999" + RETRY, sweeping(1)))
                .containsExactly("Wrong pids-tracked after !wait", "Wrong iids-tracked after !wait");
    }

    @Test
    void aBlockedClaimerMayWaitALittleButNotLong() {
        assertThat(titles(BLOCK + "!wait 300; XLEN s", IDLE)).isEmpty();
        assertThat(titles(BLOCK + "!wait 800; XLEN s", CHECKING)).isEmpty();
        assertThat(titles(BLOCK + "!wait 800; XLEN s", IDLE))
                .containsExactly("A reader that is blocked with CLAIM leaves an idle entry unclaimed");
    }

    @Test
    void anExpiredIidMayNotStayLong() {
        assertThat(titles(PRODUCE + "!wait 3050; XLEN s", sweeping(0))).isEmpty();
        assertThat(titles(PRODUCE + "!wait 3050; XLEN s", IDLE))
                .containsExactly("An idempotent ID is remembered long after it has expired");
    }

    @Test
    void timeThatASlowMachineAddsToAWaitMakesNoTimerLate() {
        assertThat(titles(PRODUCE + "!wait 1500; XLEN s", IDLE, 9_000)).isEmpty();
        assertThat(titles(BLOCK + "!wait 300; XLEN s", IDLE, 9_000)).isEmpty();
    }

    @Test
    void aDefectOfOneTimerExcusesNoOtherLateness() {
        Profile released = Profile.named("redis-8.6.0");

        assertThat(titles(PRODUCE + "RENAME s t; !wait 3050; XLEN t", IDLE, 0, released))
                .isEmpty();
        assertThat(titles(PRODUCE + "RENAME s t; XADD t IDMP p b * f v; !wait 3050; XLEN t", IDLE, 0, released))
                .hasSize(1);
        assertThat(titles(BLOCK + "XADD t 1 f v; !wait 800; XLEN s", IDLE, 0, released))
                .hasSize(1);
    }

    @Test
    void aReaderMayNeitherTimeOutNorClaimEarly() {
        String waits = "XGROUP CREATE s g 0 MKSTREAM; @1 XREAD BLOCK 200 STREAMS s $; ";
        Tick timingOut = (timer, now) -> StepComparison.woken(timer.timeOut(1));

        assertThat(titles(waits + "!wait 200", timingOut)).isEmpty();
        assertThat(titles(waits + "!wait 199", timingOut))
                .containsExactly("A blocked client times out before its time");
        assertThat(titles(BLOCK + "!wait 199", (timer, now) -> StepComparison.woken(timer.check(now + 1))))
                .containsExactly("A reader that is blocked with CLAIM takes an entry before it has idled long enough");
    }

    private static Tick sweeping(long early) {
        return (timer, now) -> {
            timer.sweep(now + early);
            return List.of();
        };
    }

    private static List<String> titles(String steps, Tick tick) {
        return titles(steps, tick, 0);
    }

    private static List<String> titles(String steps, Tick tick, long delay) {
        return titles(steps, tick, delay, PROFILE);
    }

    private static List<String> titles(String steps, Tick tick, long delay, Profile profile) {
        Script script = Script.of(steps.split(";", -1));
        ModelRunner server = new ModelRunner(script, profile);
        List<Trace.Exchange> exchanges = new ArrayList<>();
        long time = START;
        for (List<List<Bytes>> queries : StateQueries.of(script, StateQueries.XINFO_FULL)) {
            Step step = script.steps().get(exchanges.size());
            long now = time + (step instanceof Step.Wait wait ? wait.millis() + delay : 0);
            Optional<Reply> reply = server.play(step, () -> now).reply();
            List<WokenClient> woken =
                    step instanceof Step.Wait ? tick.at(server.model().timer(), now) : List.of();
            List<Trace.Observation> state = queries.stream()
                    .map(query -> new Trace.Observation(query, server.read(query, now)))
                    .toList();
            exchanges.add(new Trace.Exchange(reply, woken, state, new Trace.Span(time, now)));
            time = now;
        }
        return new Checkers(EnumSet.allOf(CheckKind.class), ExactFidelity.PLAIN)
                .check(new Trace(script, exchanges, List.of(), Optional.empty()), profile).mismatches().stream()
                        .map(Mismatch::title)
                        .toList();
    }
}
