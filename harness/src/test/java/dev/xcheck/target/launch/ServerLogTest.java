package dev.xcheck.target.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerLogTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            71:M 01 Jan # ==> a.c:812 'p[0] == '$'' is not true                      | assertion failed: p[0] == '$'                   | true
            71:M 01 Jan # Guru Meditation: no memory for 81604378624 bytes #a.c:7012 | panic: no memory for N bytes                    | true
            SUMMARY: AddressSanitizer: heap-use-after-free /src/a.c:31:5 in walk     | AddressSanitizer: heap-use-after-free in walk   | true
            ==71==ERROR: AddressSanitizer: SEGV on unknown address 0x000000000010    | AddressSanitizer: SEGV                          | false
            71:M 01 Jan # Valkey 9.1.0 crashed by signal: 7, si_code: 2              | crashed by signal 7                             | false
            """)
    void aCauseLeavesOutWhatDiffersFromRunToRun(String line, String cause, boolean asserted) {
        assertThat(new ServerLog("before\n" + line + "\nafter\n").cause())
                .contains(new ServerLog.Cause(cause, asserted));
    }

    @Test
    void aGoPanicHasOneCauseWhateverItsIndexes() {
        String log = """
        panic: runtime error: slice bounds out of range [%s]

        goroutine 7 [running]:
        example.org/fake/server.(*Stream).trim(0xc000012345)
        \t/src/stream.go:81 +0x1d
        """;

        assertThat(Stream.of("3:1", ":5").map(bounds -> new ServerLog(log.formatted(bounds)).cause()))
                .containsOnly(Optional.of(
                        new ServerLog.Cause("panic: slice bounds out of range in server.(*Stream).trim", true)));
    }

    @Test
    void anOrdinaryWarningIsNoReport() {
        assertThat(new ServerLog("71:M 01 Jan # WARNING Memory overcommit must be enabled!\n").hasReport())
                .isFalse();
    }

    @Test
    void anExcerptBeginsWithTheReportAndHoldsNoControlCharacters() {
        String log = "old\n=== REDIS BUG REPORT START ===\nargv[1]: \033[2J\n" + "more\n".repeat(500);
        assertThat(new ServerLog(log).excerpt())
                .startsWith("=== REDIS BUG REPORT START ===\nargv[1]:  [2J\n")
                .hasLineCount(60);
    }
}
