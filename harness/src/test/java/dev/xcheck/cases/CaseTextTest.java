package dev.xcheck.cases;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.script.BadInputException;
import dev.xcheck.script.Predictions;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Step;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CaseTextTest {
    private static final String CLEAN = """
            xcheck-case: 1
            title: A fruitless read
            check: replica
            known: redis >=7.2.0 <8.8.0, valkey >=7.2.0
            resp: 3
            config: stream-node-max-entries 2
            compare: aof

            > XGROUP CREATE s g 0 MKSTREAM
            OK
            > @1 XREADGROUP GROUP g "night shift" STREAMS s >
            (nil)
            > DEBUG RELOAD
            > !restore s
            > !restart
            > !replica
            > !wait 5
            """;

    @Test
    void anyQueryOfThePortableLevelCanBeRecorded() {
        for (String query : List.of("TYPE s", "XRANGE s - +", "XPENDING s g - + 10", "XINFO CONSUMERS s g")) {
            Case read = CaseReader.read("test", "xcheck-case: 1\nquery: " + query + "\n\n> XLEN s\n");

            assertThat(read.header(Case.Header.QUERY)).contains(query);
        }
    }

    @Test
    void readsEveryKindOfHeaderAndStepAndWritesThemBack() {
        Case read = CaseReader.read("a.case", CLEAN);

        assertThat(read.script().protocol()).isEqualTo(Protocol.RESP3);
        assertThat(read.script().settings())
                .isEqualTo(new Settings(Map.of(Settings.NODE_ENTRIES, "2"), Set.of(RoundTrip.REPLICA, RoundTrip.AOF)));
        assertThat(read.replies()).isEqualTo(Map.of(0, List.of("OK"), 1, List.of("(nil)")));
        assertThat(CaseWriter.write(read)).isEqualTo(CLEAN);
    }

    @Test
    void readsAFileAsEditorsSaveIt() {
        String saved = "\uFEFF# mine\n\n"
                + CLEAN.replace("title:", "Title :").replace("\n> ", "\n\n\t>").replace("\n", " \r\n");

        assertThat(CaseReader.read("a.case", saved)).isEqualTo(CaseReader.read("a.case", CLEAN));
    }

    @Property(seed = "1", tries = 300)
    void anyBytesSurvive(@ForAll @Size(max = 12) byte[] key, @ForAll @Size(max = 12) byte[] value) {
        Step add = new Step.Command(
                0, List.of(Bytes.of("XADD"), Bytes.of(key), Bytes.of("1"), Bytes.of(value), Bytes.of(value)));
        Step read = new Step.Command(0, List.of(Bytes.of("XREAD"), Bytes.of("STREAMS"), Bytes.of(key), Bytes.of("0")));
        Script script = Script.of().withSteps(List.of(add, read));
        Case written =
                new Case("a.case", Map.of(), script, Predictions.timelessReplies(script, Profile.named("redis-8.2")));

        assertThat(CaseReader.read("a.case", CaseWriter.write(written))).isEqualTo(written);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            xcheck-case: 1   | title: x          | a.case:1: a case starts with the line 'xcheck-case: 1'
            xcheck-case: 1   | xcheck-case: 2    | a.case:1: this xcheck reads case format 1, not '2'
            title:           | titel:            | a.case:2: the header 'titel' is not one of title,
            check: replica   | title: again      | a.case:3: the header 'title' is given twice
            check: replica   | check: replicas   | a.case:3: 'replicas' is not one of reply,
            check: replica   | step: 9           | a.case:17: the header 'step' names a step past this last one
            <8.8.0           | before 8.8        | a.case:4: 'before' is not a bound
            max-entries 2    | max-entries many  | a.case:6: stream-node-max-entries takes a plain number
            stream-node-max-entries 2 | dir /etc | a.case:6: a script cannot set 'dir'
            `shift"`         | shift             | a.case:11: a quote is not closed
            > DEBUG RELOAD   | XLEN s            | a.case:13: neither a step
            DEBUG RELOAD     | SHUTDOWN          | a.case:13: SHUTDOWN is not a command that xcheck checks
            !wait 5          | !wait 99999999    | a.case:17: a wait in milliseconds is a number from 0 to 60000
            """)
    void namesTheLineAndTheCauseOfAMistake(String right, String wrong, String message) {
        assertThatThrownBy(() -> CaseReader.read("a.case", CLEAN.replace(right, wrong)))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(message);
    }

    @Test
    void refusesAnotherEncodingByName() {
        assertThatThrownBy(() -> CaseReader.read("a.case", CLEAN.getBytes(UTF_16)))
                .hasMessageContaining("not UTF-8");
    }
}
