package dev.xcheck.model;

import dev.xcheck.model.reply.Protocol;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadsTest {
    @Test
    void automaticIds() {
        new Session().run("""
                XADD s 0-* f v                         => 0-1
                XADD s * f v                           => 1000-0
                XADD s * f v                           => 1000-1
                XADD s 2000-* f v                      => 2000-0
                XADD s 2000-18446744073709551615 f v
                XADD s 2000-* f v                      => !ERR The ID specified in XADD is equal or smaller than the target stream top item
                XADD s * f v                           => 2001-0
                XADD t NOMKSTREAM * f v                => $nil
                """);
    }

    @Test
    void rangesAndPlainReads() {
        Session.withEntries(3, 2).run("""
                XRANGE s (1 (3                => [[2-0 [f v]] [3-0 [f v]]]
                XREVRANGE s + - COUNT 1       => [[3-0 [f v]]]
                XRANGE s 3 1                  => []
                XRANGE s - + COUNT 0          => *nil
                XRANGE t - + COUNT 0          => []
                XREAD COUNT 1 STREAMS t s 0 1 => [[s [[2-0 [f v]]]]]
                XREAD STREAMS s $             => *nil
                XDEL s 3
                XREAD STREAMS s +             => [[s [[2-0 [f v]]]]]
                """);
    }

    @Test
    void historyRaisesTheCountOfLiveEntriesOnly() {
        Session.withEntries(2, 100)
                .run("XGROUP CREATE s g 0; XREADGROUP GROUP g c STREAMS s >; XDEL s 1")
                .at(1500)
                .run("""
                XREADGROUP GROUP g c STREAMS s 0 => [[s [[1-0 *nil] [2-0 [f v]]]]]
                XREADGROUP GROUP g d STREAMS s 0 => [[s []]]
                XPENDING s g - + 9               => [[1-0 c 500 1] [2-0 c 0 2]]
                XPENDING s g IDLE 1 - + 9 c      => [[1-0 c 500 1]]
                XPENDING s g                     => [2 1-0 2-0 [[c '2']]]
                XINFO CONSUMERS s g              => [[name c pending 2 idle 0 inactive 500] [name d pending 0 idle 0 inactive -1]]
                XGROUP SETID s g 0
                XREADGROUP GROUP g d STREAMS s >
                XPENDING s g 2 2 1               => [[2-0 d 0 1]]
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # command, 500 ms after the delivery   | reply               | the records of 1-0 and 3-0
            XCLAIM s g d 500 1                     | [[1-0 [f v]]]       | [[1-0 d 0 2]]
            XCLAIM s g d 501 1                     | []                  | [[1-0 c 500 1]]
            XCLAIM s g d 0 1 1 JUSTID IDLE 70      | [1-0 1-0]           | [[1-0 d 70 1]]
            XCLAIM s g d 0 1 TIME 9999 RETRYCOUNT 7| [[1-0 [f v]]]       | [[1-0 d 0 7]]
            XCLAIM s g d 999 3 9 FORCE             | [[3-0 [f v]]]       | [[1-0 c 500 1] [3-0 d 0 2]]
            XAUTOCLAIM s g d 0 - JUSTID            | [0-0 [1-0] [2-0]]   | [[1-0 d 0 1]]
            XAUTOCLAIM s g d 999 -                 | [0-0 [] [2-0]]      | [[1-0 c 500 1]]
            """)
    void claims(String command, String reply, String records) {
        Session.withEntries(3, 100)
                .run("XGROUP CREATE s g 0; XREADGROUP GROUP g c COUNT 2 STREAMS s >; XDEL s 2")
                .at(1500)
                .run(command + " => " + reply)
                .run("XACK s g 2; XPENDING s g - + 9 => " + records);
    }

    @Test
    void autoclaimExaminesTenRecordsForEachThatItMayTake() {
        Session.withEntries(12, 100).run("""
                XGROUP CREATE s g 0; XREADGROUP GROUP g c STREAMS s >
                XAUTOCLAIM s g d 1 - COUNT 1         => [11-0 [] []]
                XAUTOCLAIM s g d 0 (3 COUNT 1 JUSTID => [5-0 [4-0] []]
                """);
    }

    @Test
    void resp3HasMapsAndOneNull() {
        new Session(Session.INTENDED, Protocol.RESP3).run("""
                XADD s 1 f v; XGROUP CREATE s g 0
                XREAD STREAMS s s 0 0 => {s [[1-0 [f v]]] s [[1-0 [f v]]]}
                XREAD STREAMS s 1     => null
                XPENDING s g          => [0 null null null]
                XINFO GROUPS s        => [{name g consumers 0 pending 0 last-delivered-id 0-0 entries-read null lag 1}]
                """);
    }

    @Test
    void theFullDump() {
        Session.withEntries(2, 100).run("""
                XGROUP CREATE s g 0; XREADGROUP GROUP g c STREAMS s >
                XINFO STREAM s FULL COUNT 1 => [length 2 radix-tree-keys 1 radix-tree-nodes 2 last-generated-id 2-0 \
                max-deleted-entry-id 0-0 entries-added 2 recorded-first-entry-id 1-0 entries [[1-0 [f v]]] \
                groups [[name g last-delivered-id 2-0 entries-read 2 lag 0 pel-count 2 pending [[1-0 c 1000 1]] \
                consumers [[name c seen-time 1000 active-time 1000 pel-count 2 pending [[1-0 1000 1]]]]]]]
                """);
    }
}
