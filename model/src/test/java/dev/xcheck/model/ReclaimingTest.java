package dev.xcheck.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.model.reply.Protocol;
import org.junit.jupiter.api.Test;

/** XREADGROUP CLAIM and XNACK, on three entries that were delivered at time 1000. */
class ReclaimingTest {
    private final Session session = new Session(Session.NEWEST, Protocol.RESP2)
            .run("XADD s 1 f v; XADD s 2 f v; XADD s 3 f v; XGROUP CREATE s g 0; XREADGROUP GROUP g c STREAMS s >");

    @Test
    void claimTakesTheLongestIdleAndThenNewEntries() {
        session.run("XCLAIM s g c 0 3 TIME 400; XDEL s 1; XADD s 4 f v; XADD s 5 f v")
                .at(1100)
                .run("""
        XREADGROUP GROUP g d CLAIM 100 COUNT 3 STREAMS s > => [[s [[3-0 [f v] 700 2] [2-0 [f v] 100 1] [4-0 [f v] 0 0]]]]
        XPENDING s g => [4 1-0 4-0 [[c '1'] [d '3']]]
        XREADGROUP GROUP g c CLAIM 0 STREAMS s 0 => [[s [[1-0 *nil]]]]
        """);
    }

    @Test
    void aReloadPutsTiesInOrderOfIdButNotReleasedRecords() {
        session.run("""
        XCLAIM s g c 0 2 1; COPY s t; XNACK t g FAIL IDS 2 2 1
        DEBUG RELOAD
        XREADGROUP GROUP g d CLAIM 0 COUNT 1 STREAMS s t > > => [[s [[1-0 [f v] 0 2]]] [t [[2-0 [f v] 1000 2]]]]
        """);
    }

    @Test
    void eachModeSetsTheDeliveryCount() {
        session.run("""
        XADD s 4 f v
        XNACK s g SILENT IDS 3 1 1 4 => 2
        XNACK s g FAIL IDS 1 2; XNACK s g FATAL IDS 1 3; XNACK s g FATAL RETRYCOUNT 7 IDS 1 4 FORCE
        XPENDING s g IDLE 99999 - + 9 => [[1-0  -1 0] [2-0  -1 1] [3-0  -1 9223372036854775807] [4-0  -1 7]]
        XPENDING s g => [4 1-0 4-0 []]
        XGROUP DELCONSUMER s g c => 0
        XCLAIM s g d 99999 2 JUSTID => [2-0]
        """);
    }

    @Test
    void aBlockedClaimerIsWokenByAReleaseAtOnceAndByIdlingAtTheNextCheck() {
        session.run("""
        1: XREADGROUP GROUP g d BLOCK 0 CLAIM 500 STREAMS s > => blocks
        2: XREADGROUP GROUP g e BLOCK 0 CLAIM 500 STREAMS s > => blocks
        XNACK s g FAIL IDS 1 2 => 1 | 1: [[s [[2-0 [f v] 1000 1]]]]
        """);
        assertThat(session.model.timer().claimableAt(2)).isEqualTo(1500);
        assertThat(session.model.timer().check(1499).woken()).isEmpty();
        assertThat(session.model.timer().check(1500).woken()).hasSize(1);
        session.run("XPENDING s g => [3 1-0 3-0 [[e '3']]]");
    }

    @Test
    void badArgumentsAreRefused() {
        session.run("""
        XREADGROUP GROUP g c CLAIM -1 STREAMS s > => !ERR min-idle-time must be a positive integer
        XREAD CLAIM 0 STREAMS s 0 => !ERR The CLAIM option is only supported by XREADGROUP. You called XREAD instead.
        XNACK s g LOUD IDS 1 1 => !ERR mode must be SILENT, FAIL, or FATAL
        XNACK s g FAIL IDS 2 1 => !ERR number of IDs doesn't match numids
        XNACK s g FAIL IDS 1 1 2 => !ERR Unrecognized XNACK option '2'
        XNACK s g FAIL FORCE RETRYCOUNT 1 => !ERR syntax error, expected IDS keyword
        """);
        new Session().run("XREADGROUP GROUP g c CLAIM 0 STREAMS s > => !ERR syntax error");
    }
}
