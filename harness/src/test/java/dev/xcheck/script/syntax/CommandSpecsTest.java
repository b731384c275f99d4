package dev.xcheck.script.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.model.Model;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Quoting;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CommandSpecsTest {

    static Set<String> names() {
        return CommandSpecs.names();
    }

    @ParameterizedTest
    @MethodSource("names")
    void theModelRefusesJustTheLengthsThatTheArityRulesOut(String name) {
        int arity = CommandSpecs.of(name).arity();
        int nameWords = name.split(" ", -1).length;
        for (int words = nameWords; words <= Math.abs(arity) + 1; words++) {
            Model model = new Model(Profile.named("redis-8.8"), Protocol.RESP2);
            String reply = model.call(name + " 1".repeat(words - nameWords), 0).toString();
            // XADD counts its fields and values for itself, and refuses an odd number in the same words.
            boolean allowed =
                    (arity < 0 ? words >= -arity : words == arity) && !(name.equals("XADD") && words % 2 == 0);
            assertThat(reply.contains("wrong number of arguments for '"
                            + name.toLowerCase(Locale.ROOT).replace(' ', '|') + "' command"))
                    .as("%d words: %s", words, reply)
                    .isEqualTo(!allowed);
        }
    }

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
            COPY a b NOPE 1                         | STRAY  | NOPE 1
            """)
    void takesEachWordAsAServerWould(String command, Role role, String words) {
        List<Bytes> found = CommandSpecs.words(Quoting.split(Bytes.of(command)), role);

        assertThat(Quoting.join(found)).isEqualTo(words);
    }
}
