package dev.xcheck.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.xcheck.model.reply.Bytes;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlockingTest {
    private static final String NO_GROUP =
            "!NOGROUP No such key 's' or consumer group 'g' in XREADGROUP with GROUP option";

    /** Client 1 waits in XREAD and client 2 in XREADGROUP, both past entry 1-0. */
    private static Session twoReaders() {
        return Session.withEntries(1, 100).run("""
                XGROUP CREATE s g $
                1: XREAD BLOCK 0 STREAMS s $                   => blocks
                2: XREADGROUP GROUP g c BLOCK 500 STREAMS s >  => blocks
                """);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "XADD s 2 f v => 2-0 | 1: [[s [[2-0 [f v]]]]] | 2: [[s [[2-0 [f v]]]]]",
                "XADD s MAXLEN 0 2 f v => 2-0",
                "DEL s => 1 | 2: " + NO_GROUP + "; XADD s 1 f v => 1-0",
                "FLUSHALL => OK | 2: " + NO_GROUP,
                "RENAME s t => OK | 2: " + NO_GROUP,
                "SET s v => OK | 2: !WRONGTYPE Operation against a key holding the wrong kind of value",
                "XADD t 5 f v; RENAME t s => OK | 1: [[s [[5-0 [f v]]]]] | 2: " + NO_GROUP,
                "MULTI; DEL s; XGROUP CREATE s g $ MKSTREAM; EXEC => [1 OK]",
                "XGROUP DESTROY s g => 1 | 2: " + NO_GROUP,
                "XGROUP SETID s g 0 => OK; XGROUP CREATE s h 0; XGROUP DESTROY s h => 1 | 2: [[s [[1-0 [f v]]]]]",
                "XGROUP SETID s g 0 => OK; DEBUG RELOAD => OK | 2: [[s [[1-0 [f v]]]]]",
                "XGROUP DELCONSUMER s g c => 0; DEBUG RELOAD => OK; XGROUP CREATECONSUMER s g c => 0",
                "CLIENT UNBLOCK 1 => 1 | 1: *nil; CLIENT UNBLOCK 1 => 0",
                "CLIENT UNBLOCK 2 ERROR => 1 | 2: !UNBLOCKED client unblocked via CLIENT UNBLOCK"
            })
    void whoIsWoken(String builder) {
        twoReaders().run(builder);
    }

    @Test
    void aFruitlessWakeSendsTheClientToTheBackOfEveryQueue() {
        new Session().run("""
                XGROUP CREATE s g $ MKSTREAM; XGROUP CREATE t g $ MKSTREAM
                1: XREADGROUP GROUP g a BLOCK 0 STREAMS s t > > => blocks
                2: XREADGROUP GROUP g b BLOCK 0 STREAMS s >     => blocks
                XADD t MAXLEN 0 1 f v                           => 1-0
                XADD s 1 f v                                    => 1-0 | 2: [[s [[1-0 [f v]]]]]
                """);
    }

    @Test
    void eachClientThatRunsAgainReadsTheClockAndKeepsItsDeadline() {
        Session session = twoReaders();
        Iterator<Long> clock = List.of(1100L, 1200L, 1300L).iterator();

        session.model.apply(0, Bytes.list("XADD", "s", "MAXLEN", "0", "*", "f", "v"), clock::next);

        assertThat(session.stream().lastId()).hasToString("1100-0");
        assertThat(session.at(1300).field("XINFO CONSUMERS s g", "idle")).isEqualTo("0");
        assertThat(clock).isExhausted();
        assertThat(session.model.timer().deadline(1)).isEqualTo(Long.MAX_VALUE);
        assertThat(session.model.timer().deadline(2)).isEqualTo(1500);
    }

    @Test
    void aBlockedClientCannotSend() {
        Session session = twoReaders();

        assertThatThrownBy(() -> session.send("1: XLEN s")).hasMessageContaining("client 1 is blocked");
    }
}
