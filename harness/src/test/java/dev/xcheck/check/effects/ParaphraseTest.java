package dev.xcheck.check.effects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParaphraseTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
xadd s NOMKSTREAM minid 5 7-0 f v  | XADD s MINID = 5-0 7-0 f v        | true
XTRIM s MAXLEN 3 KEEPREF           | XTRIM s MAXLEN = 3                | true
XCLAIM s g c 0 1-0 TIME 1001 FORCE | XCLAIM s g c 0 1-0 TIME 1000 FORCE | true
XCLAIM s g c 0 1-0 TIME 1002 FORCE | XCLAIM s g c 0 1-0 TIME 1000 FORCE | false
XCLAIM s g d 0 1-0 TIME 1001 FORCE | XCLAIM s g c 0 1-0 TIME 1000 FORCE | false
XTRIM s MAXLEN ~ 3                 | XTRIM s MAXLEN = 3                | false
XTRIM s MAXLEN 3 DELREF            | XTRIM s MAXLEN = 3                | false
XADD s 7-0 f v KEEPREF =           | XADD s 7-0 f v                    | false
XADD s 7-0 F v                     | XADD s 7-0 f v                    | false
""")
    void allowsOtherWordsButNoOtherEffect(String sent, String expected, boolean alike) {
        assertThat(Paraphrase.matches(
                        List.of(Quoting.split(Bytes.of(sent))), List.of(Quoting.split(Bytes.of(expected))), 1))
                .isEqualTo(alike);
    }
}
