package dev.xcheck.model;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransactionsTest {
    @Test
    void anErrorInsideLeavesTheRestToRun() {
        new Session().run("""
                MULTI
                XADD s 1 f v f            => QUEUED
                XREAD BLOCK 0 STREAMS s $ => QUEUED
                XADD s * f v              => QUEUED
                1: XLEN s                 => 0
                EXEC                      => [!ERR wrong number of arguments for 'xadd' command *nil 1000-0]
                """);
    }

    @Test
    void aRefusalAtOnceDoomsTheTransaction() {
        new Session().run("""
                MULTI; XADD s 1 f v
                XLEN     => !ERR wrong number of arguments for 'xlen' command
                EXEC     => !EXECABORT Transaction discarded because of previous errors.
                EXISTS s => 0
                DISCARD  => !ERR DISCARD without MULTI
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1: XADD s 2 f v                     | *nil
            1: XTRIM s MAXLEN 0                 | *nil
            1: XDELEX s IDS 1 1                 | *nil
            1: RENAME s t                       | *nil
            1: FLUSHALL                         | *nil
            1: DEBUG RELOAD                     | *nil
            1: XDEL s 9                         | []
            1: XSETID s 9                       | *nil
            1: XREADGROUP GROUP g c STREAMS s > | *nil
            1: XGROUP DESTROY s g               | *nil
            1: DEL s; UNWATCH                   | []
            """)
    void whatTripsAWatch(String event, String reply) {
        Session.withEntries(1, 100)
                .run("XGROUP CREATE s g 0; WATCH s")
                .run(event)
                .run("MULTI; EXEC => " + reply);
    }
}
