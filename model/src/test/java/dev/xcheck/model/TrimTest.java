package dev.xcheck.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.state.StreamId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrimTest {
    /** Seven entries in nodes of three. The first three are pending and the rest acknowledged. */
    private static Session sevenEntries() {
        return Session.withEntries(7, 3).run("XGROUP CREATE s g 0; XREADGROUP GROUP g c STREAMS s >; XACK s g 4 5 6 7");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # options                | live afterwards | pending
            MAXLEN 5                 | [3 4 5 6 7]     | [1 2 3]
            MAXLEN = 2 KEEPREF       | [6 7]           | [1 2 3]
            MINID 5                  | [5 6 7]         | [1 2 3]
            MAXLEN 5 DELREF          | [3 4 5 6 7]     | [3]
            DELREF MINID 5           | [5 6 7]         | []
            MAXLEN 4 ACKED           | [1 2 3 7]       | [1 2 3]
            MAXLEN 5 ACKED           | [1 2 3 4 5 6 7] | [1 2 3]
            MINID 6 ACKED            | [1 2 3 6 7]     | [1 2 3]
            MAXLEN ~ 5               | [1 2 3 4 5 6 7] | [1 2 3]
            MAXLEN ~ 2               | [4 5 6 7]       | [1 2 3]
            MAXLEN ~ 0 LIMIT 2       | [1 2 3 4 5 6 7] | [1 2 3]
            MAXLEN ~ 0 LIMIT 5       | [4 5 6 7]       | [1 2 3]
            MAXLEN ~ 0 LIMIT 0       | []              | [1 2 3]
            MAXLEN ~ 5 DELREF        | [3 4 5 6 7]     | [3]
            MAXLEN ~ 0 ACKED LIMIT 3 | [1 2 3 7]       | [1 2 3]
            """)
    void trims(String options, String live, String pending) {
        Session session = sevenEntries();

        String reply = session.send("XTRIM s " + options);

        assertThat(session.live()).isEqualTo(live);
        assertThat(session.pending()).isEqualTo(pending);
        assertThat(reply).isEqualTo(Integer.toString(7 - session.stream().length()));
        assertThat(session.stream().maxDeletedId()).isEqualTo(StreamId.MIN);
    }

    @Test
    void aNodeThatEndsInATombstoneIsKeptEmpty() {
        Session session = Session.withEntries(2, 3).run("XDEL s 2; XTRIM s MINID 2 => 1; XTRIM s MAXLEN 0 => 0");

        assertThat(session.stream().nodes()).hasSize(1);
        assertThat(session.marks).contains(Mark.NODE_EMPTIED_AND_KEPT).doesNotContain(Mark.NODE_FREED_BY_TRIM);
        assertThat(session.run("XTRIM s MINID 3 => 0").stream().nodes()).isEmpty();
    }

    @Test
    void theDefaultLimitIsAHundredNodes() {
        Session.withEntries(250, 2).run("XTRIM s MAXLEN ~ 0 => 200");
    }

    @Test
    void addingCanTrimItsOwnEntry() {
        new Session().run("XADD s MAXLEN 0 1 f v => 1-0; XLEN s => 0; EXISTS s => 1");
    }

    @Test
    void aFailedAddTrimsNothing() {
        Session session = Session.withEntries(2, 3);

        assertThat(session.send("XADD s MAXLEN 0 1 f v")).contains("equal or smaller");
        assertThat(session.live()).isEqualTo("[1 2]");
    }
}
