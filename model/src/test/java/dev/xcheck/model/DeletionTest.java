package dev.xcheck.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Protocol;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeletionTest {
    /** Both groups have read up to 5. Entries 2 and 4 are pending in both, 5 only in g; 3 and 4 are deleted. */
    private static Session twoGroups() {
        return Session.withEntries(6, 100).run("""
                XGROUP CREATE s g 0; XREADGROUP GROUP g c COUNT 5 STREAMS s >; XACK s g 1 3
                XGROUP CREATE s h 0; XREADGROUP GROUP h c COUNT 5 STREAMS s >; XACK s h 1 3 5
                XDEL s 3 4
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # command                     | reply  | live      | pending in g, h | mark
            XDELEX s IDS 2 1 1            | [1 -1] | [2 5 6]   | [2 4 5] [2 4]   | XDELEX_KEEPREF_LIVE_UNREFERENCED
            XDELEX s ACKED IDS 1 1        | [1]    | [2 5 6]   | [2 4 5] [2 4]   | XDELEX_ACKED_LIVE_UNREFERENCED
            XDELEX s KEEPREF IDS 1 2      | [1]    | [1 5 6]   | [2 4 5] [2 4]   | XDELEX_KEEPREF_LIVE_REFERENCED
            XDELEX s IDS 1 2 DELREF       | [1]    | [1 5 6]   | [4 5] [4]       | XDELEX_DELREF_LIVE_REFERENCED
            XDELEX s ACKED IDS 2 2 6      | [2 2]  | [1 2 5 6] | [2 4 5] [2 4]   | XDELEX_ACKED_LIVE_REFERENCED
            XDELEX s IDS 1 4              | [-1]   | [1 2 5 6] | [2 4 5] [2 4]   | XDELEX_KEEPREF_ABSENT_PENDING
            XDELEX s DELREF IDS 1 4       | [-1]   | [1 2 5 6] | [2 5] [2]       | XDELEX_DELREF_ABSENT_PENDING
            XDELEX s ACKED IDS 1 4        | [2]    | [1 2 5 6] | [2 4 5] [2 4]   | XDELEX_ACKED_ABSENT_PENDING
            XDELEX s DELREF IDS 1 9       | [-1]   | [1 2 5 6] | [2 4 5] [2 4]   | XDELEX_DELREF_ABSENT_UNREACHED
            XDELEX s ACKED IDS 1 9        | [2]    | [1 2 5 6] | [2 4 5] [2 4]   | XDELEX_ACKED_ABSENT_UNREACHED
            XDELEX s ACKED IDS 1 3        | [-1]   | [1 2 5 6] | [2 4 5] [2 4]   | XDELEX_ACKED_ABSENT_UNREFERENCED
            XDELEX s IDS 1 x IDS 1 1      | [1]    | [2 5 6]   | [2 4 5] [2 4]   | XDELEX_KEEPREF_LIVE_UNREFERENCED
            XACKDEL s h DELREF IDS 1 5    | [-1]   | [1 2 5 6] | [2 4 5] [2 4]   | XACKDEL_DELREF_NOT_PENDING
            XACKDEL s g IDS 2 2 2         | [1 -1] | [1 5 6]   | [4 5] [2 4]     | XACKDEL_KEEPREF_LIVE
            XACKDEL s g DELREF IDS 1 2    | [1]    | [1 5 6]   | [4 5] [4]       | XACKDEL_DELREF_LIVE
            XACKDEL s g ACKED IDS 2 2 5   | [2 1]  | [1 2 6]   | [4] [2 4]       | XACKDEL_ACKED_LIVE
            XACKDEL s g IDS 1 4           | [1]    | [1 2 5 6] | [2 5] [2 4]     | XACKDEL_KEEPREF_GONE
            XACKDEL s g DELREF IDS 1 4    | [1]    | [1 2 5 6] | [2 5] [2]       | XACKDEL_DELREF_GONE
            XACKDEL s g ACKED IDS 1 4     | [2]    | [1 2 5 6] | [2 5] [2 4]     | XACKDEL_ACKED_GONE
            """)
    void deletes(String command, String reply, String live, String pending, Mark mark) {
        Session session = twoGroups();

        assertThat(session.send(command)).isEqualTo(reply);
        assertThat(session.live()).isEqualTo(live);
        assertThat(session.pending()).isEqualTo(pending);
        assertThat(session.marks).contains(mark);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            XLEN s                                                                       | [1]
            XGROUP CREATE s g 0                                                          | [2]
            XGROUP CREATE s g $                                                          | [1]
            XGROUP CREATE s g 0; XREADGROUP GROUP g c NOACK STREAMS s >                  | [1]
            XGROUP CREATE s g 0; XCLAIM s g c 0 LASTID 1                                 | [1]
            XGROUP CREATE s g $; XGROUP SETID s g 0                                      | [2]
            XGROUP CREATE s g 0; XREADGROUP GROUP g c STREAMS s >                        | [2]
            XGROUP CREATE s g $; XCLAIM s g c 0 1 FORCE; XGROUP DELCONSUMER s g c        | [1]
            """)
    void whatIsReferenced(String history, String reply) {
        Session.withEntries(1, 100).run(history).run("XDELEX s ACKED IDS 1 1 => " + reply);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            XLEN s                      | [2]
            RENAME s t; RENAME t s      | [2]
            XGROUP SETID s g $          | [2]
            COPY s t; RENAME t s        | [1]
            DEBUG RELOAD                | [1]
            XGROUP CREATE s k $         | [1]
            XGROUP DESTROY s g          | [1]
            """)
    void whatARememberedFloorSurvives(String event, String reply) {
        new Session(Profile.named("redis-8.2.3"), Protocol.RESP2)
                .run(Quirk.ACKED_AFTER_DESTROY.probe())
                .run(event)
                .run("XDELEX s ACKED IDS 1 1 => " + reply);
    }
}
