package dev.xcheck.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Protocol;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The ways of Redis 7 and Valkey that go beyond what their probes show. */
class OtherReleasesTest {
    private static Session on(String release) {
        return new Session(Profile.named(release), Protocol.RESP2);
    }

    @Test
    void redis70ServesAWokenReaderFromOneKeyOnly() {
        on("redis-7.0").run("""
                1: XREAD BLOCK 0 STREAMS s t 0 0 => blocks
                MULTI; XADD t 1 f v; XADD s 2 f v
                EXEC => [1-0 2-0] | 1: [[t [[1-0 [f v]]]]]
                1: XREAD BLOCK 0 STREAMS s $ => blocks
                XADD s MAXLEN 0 3 f v => 3-0 | 1: [[s []]]
                """);
    }

    @Test
    void redis70TellsAWokenReaderWhetherItsGroupOrItsKeyHasGone() {
        on("redis-7.0").run("""
                XGROUP CREATE s g 0 MKSTREAM; XGROUP CREATE s h 0
                1: XREADGROUP GROUP g c BLOCK 0 STREAMS s > => blocks
                2: XREADGROUP GROUP h c BLOCK 0 STREAMS s > => blocks
                XGROUP DESTROY s g => 1 | 1: !NOGROUP the consumer group this client was blocked on no longer exists
                DEL s => 1 | 2: !UNBLOCKED the stream key no longer exists
                """);
    }

    @Test
    void redis70CreatesAConsumerOnlyForAnEntryOrItsHistory() {
        on("redis-7.0").run("""
                XADD s 1 f v; XGROUP CREATE s g $
                XCLAIM s g a 0 1; XAUTOCLAIM s g b 0 0; XREADGROUP GROUP g c STREAMS s >
                XCLAIM s g d 0 1 FORCE; XREADGROUP GROUP g e STREAMS s 0
                XINFO CONSUMERS s g => [[name d pending 1 idle 0] [name e pending 0 idle 0]]
                """);
    }

    @Test
    void valkeyAbortsATransactionForAWatchInIt() {
        on("valkey-9.1").run("""
                MULTI
                WATCH s => !ERR Command 'watch' not allowed inside a transaction
                EXEC => !EXECABORT Transaction discarded because of previous errors.
                """);
    }

    /** Three entries, of which a group has read one; then the steps. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # release    | steps                                              | entries-read | lag
            redis-7.2.0  | XTRIM s MAXLEN 0                                   | 1            | 2
            redis-7.2.0  | XDEL s 1 2                                         | 1            | 2
            redis-7.2.0  | XDEL s 1 2; XREADGROUP GROUP g c STREAMS s >       | 2            | 1
            redis-7.2.11 | XDEL s 1 2                                         | 1            | 1
            valkey-9.1   | XDEL s 1 2                                         | 1            | $nil
            valkey-9.1   | XTRIM s MAXLEN 1                                   | 1            | 2
            valkey-9.1   | XTRIM s MAXLEN 1; XREADGROUP GROUP g c STREAMS s > | 3            | 0
            """)
    void counters(String release, String steps, String entriesRead, String lag) {
        Session session = on(release)
                .run("XADD s 1 f v; XADD s 2 f v; XADD s 3 f v; XGROUP CREATE s g 0")
                .run("XREADGROUP GROUP g c COUNT 1 STREAMS s >")
                .run(steps);

        assertThat(session.field("XINFO GROUPS s", "entries-read")).isEqualTo(entriesRead);
        assertThat(session.field("XINFO GROUPS s", "lag")).isEqualTo(lag);
    }
}
