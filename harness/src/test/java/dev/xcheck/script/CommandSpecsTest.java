package dev.xcheck.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.model.reply.Bytes;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandSpecsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            xadd k nomkstream maxlen ~ 5 * f v      | OPTION | nomkstream maxlen ~
            XADD NOMKSTREAM 1 MAXLEN 5              | KEY    | NOMKSTREAM
            XADD k 1 MAXLEN 5                       | FIELD  | MAXLEN
            XTRIM k MINID ~                         | ID     | ~
            XDELEX k IDS 1 ACKED IDS 1 1-0          | OPTION | IDS IDS
            XACKDEL k g IDS 2 1 2 DELREF            | ID     | 1 2
            XREADGROUP GROUP STREAMS c STREAMS a b > 0 | KEY | a b
            XPENDING k g IDLE 5 - + 10 c            | CONSUMER | c
            XCLAIM k g c 0 1 2 FORCE LASTID 3       | ID     | 1 2 3
            XGROUP CREATE k g $ MKSTREAM            | NAME   | XGROUP CREATE
            XGROUP NOPE k                           | STRAY  | NOPE k
            COPY a b DB 1                           | STRAY  | DB 1
            """)
    void takesEachWordAsAServerWould(String command, Role role, String words) {
        List<Bytes> found = CommandSpecs.words(Quoting.split(Bytes.of(command)), role);

        assertThat(Quoting.join(found)).isEqualTo(words);
    }
}
