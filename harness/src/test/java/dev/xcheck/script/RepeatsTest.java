package dev.xcheck.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.CaseReader;
import dev.xcheck.cases.CaseWriter;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepeatsTest {
    private static final String HEAD = "xcheck-case: 1\n\n";

    @Test
    void aCaseSpellsARunAsOneLineAndReadsItBackAsItsCalls() {
        String text = HEAD + "> XLEN s\n> !repeat 1000 XADD k{i} {i}-0 f 1\n\"1000-0\"\n> !repeat 10 @1 XLEN s\n";

        Case read = CaseReader.read("case", text);

        assertThat(read.script().lines()).hasSize(1_011).contains("XADD k12 12-0 f 1", "@1 XLEN s");
        assertThat(read.replies()).containsOnlyKeys(1_000);
        assertThat(CaseWriter.write(read)).isEqualTo(text);
    }

    @Test
    void aWordThatLooksLikeTheCounterIsNotFolded() {
        List<Step> steps = Collections.nCopies(20, Step.Command.of("XLEN", "{i}"));

        assertThat(Repeats.folded(steps).values()).containsExactlyElementsOf(steps);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "!repeat x XLEN s | 3: the count of !repeat is a number from 0 to 100000",
                "!repeat 2 !repeat 2 XLEN s | 3: !repeat takes a command",
                "!repeat 2 DEBUG RELOAD | 3: !repeat takes a command",
                "!repeat 2 SHUTDOWN | 3: SHUTDOWN is not a command that xcheck checks",
                "!repeat 100000 XLEN s;> !repeat 100000 XLEN s;> !repeat 2 XLEN s | 5: !repeat takes the script past 200000 steps"
            })
    void refusesWithTheLineAndTheReason(String steps, String message) {
        assertThatThrownBy(() -> CaseReader.read("case", HEAD + "> " + steps.replace(';', '\n')))
                .hasMessageContaining(message);
    }
}
