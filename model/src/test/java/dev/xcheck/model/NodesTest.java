package dev.xcheck.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.model.state.Node;
import dev.xcheck.model.state.StreamId;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # second entry                    | bytes that it adds
            2-0 f v                           | 11
            2-5 f 127                         | 10
            2-5 f 128                         | 11
            2-5 f -4096                       | 11
            2-5 f 4096                        | 12
            2-5 f 32768                       | 13
            2-5 f 8388608                     | 14
            2-5 f 2147483648                  | 18
            2-5 f 007                         | 13
            2-5 f 9223372036854775808         | 29
            1-18446744073709551615 f v        | 12
            129-0 f v                         | 12
            2-0 g v                           | 16
            2-0 f v f v                       | 22
            """)
    void sizeOfAnEntry(String entry, long growth) {
        Session session = new Session().run("XADD s 1-0 f v");
        Node node = session.stream().nodes().firstEntry().getValue();
        assertThat(node.bytes()).isEqualTo(29);

        session.run("XADD s " + entry);

        assertThat(node.bytes() - 29).isEqualTo(growth);
    }

    @ParameterizedTest
    @CsvSource({"63,2", "64,3", "125,3", "126,4", "4095,4", "4096,7", "16377,7", "16378,8", "2097145,8", "2097146,9"})
    void sizeOfAString(int length, int overhead) {
        Session session = new Session().run("XADD s 1-0 f " + "x".repeat(length));

        assertThat(session.stream().nodes().firstEntry().getValue().bytes()).isEqualTo(26 + length + overhead);
    }

    @ParameterizedTest
    @CsvSource({"31, 2", "32, 1", "0, 1"})
    void theByteLimitCountsRawLengths(int limit, String nodes) {
        Session session =
                new Session().run("CONFIG SET stream-node-max-bytes " + limit + "; XADD s 1 f v; XADD s 2 f v");

        assertThat(session.field("XINFO STREAM s", "radix-tree-keys")).isEqualTo(nodes);
    }

    @Test
    void tombstonesFillANode() {
        Session session = Session.withEntries(2, 2).run("XDEL s 1; XADD s 3 f v");

        assertThat(session.stream().nodes().keySet()).map(StreamId::ms).containsExactly(1L, 3L);
    }

    @Test
    void theNodeBeforeAFreedOneIsLastAgain() {
        Session session = Session.withEntries(2, 1).run("CONFIG SET stream-node-max-entries 5; XDEL s 2; XADD s 3 f v");

        assertThat(session.stream().nodes().keySet()).map(StreamId::ms).containsExactly(1L);
    }

    @ParameterizedTest
    @CsvSource({"1-0, 2", "1-0 1-1, 4", "1-0 2-0, 6", "1-0 2-0 256-0, 9", "1-0 1-1 1-2, 5", "1-0 72057594037927936-0, 5"
    })
    void radixTreeNodes(String keys, String count) {
        Session session = Session.withEntries(0, 1);
        Arrays.stream(keys.split(" ", -1)).forEach(key -> session.run("XADD s " + key + " f v"));

        assertThat(session.field("XINFO STREAM s", "radix-tree-nodes")).isEqualTo(count);
        assertThat(session.run("XDEL s " + keys).field("XINFO STREAM s", "radix-tree-nodes"))
                .isEqualTo("1");
    }

    @Test
    void aNodeKeyThatComesRoundAgainLosesNoEntry() {
        Session session = Session.withEntries(0, 4).run("""
                XADD s 5 f v; XADD s 7 f v; XDEL s 7; XTRIM s MINID 6
                XSETID s 7 MAXDELETEDID 1; XSETID s 1
                XADD s 2 f v; XADD s 3 f v; XADD s 5 f v
                XDEL s 2 => 1
                """);

        assertThat(session.live()).isEqualTo("[3 5]");
    }
}
