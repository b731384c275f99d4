package dev.xcheck.tools.paste;

import static dev.xcheck.tools.paste.ScriptReaderTest.read;
import static dev.xcheck.tools.paste.ScriptReaderTest.steps;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.tools.history.Doubt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AutoIdsTest {
    @Test
    void starsStayWhenNothingQuotesTheirIds() {
        assertThat(steps("XADD s * f v\n\"1700000000000-0\"\nXLEN s")).containsExactly("XADD s * f v", "XLEN s");
    }

    @Test
    void anIdempotentAddKeepsItsStar() {
        assertThat(steps("XADD s IDMP p i * f v\n\"1700000000000-0\"\nXDEL s 1700000000000-0"))
                .startsWith("XADD s IDMP p i * f v");
    }

    @Test
    void anAddTakesTheReplyBeneathItAndEarlierAddsStayBelow() {
        assertThat(steps("""
                XADD s * n 1
                XADD s MINID 5 * n 2
                "1700000000500-0"
                $ redis-cli XADD s '*' n 3
                1700000000900-0
                XADD s * n 4
                XRANGE s (1700000000500-0 +
                """))
                .startsWith(
                        "XADD s 1700000000499-* n 1",
                        "XADD s MINID 5 1700000000500-0 n 2",
                        "XADD s 1700000000900-0 n 3",
                        "XADD s * n 4");
    }

    @Test
    void aQueuedAddTakesItsPlaceInTheReplyOfExec() {
        assertThat(steps("""
                h:1> MULTI
                h:1(TX)> XCLAIM t g c 0 1-0 2-0 JUSTID
                h:1(TX)> XADD s * f v
                QUEUED
                h:1(TX)> EXEC
                1) 1) "1-0"
                   2) "2-0"
                2) "1700000000000-0"
                h:1> XDEL s 1700000000000-0
                """)).contains("XADD s 1700000000000-0 f v");
    }

    @Test
    void aLogIsMatchedByTimeThoughItsClockLags() {
        PastedScript pasted = read("""
                1700000000.100200 [0 a:1] "XADD" "s" "*" "n" "1"
                1700000000.201050 [0 a:1] "XADD" "s" "*" "n" "2"
                1700000000.201060 [0 a:1] "XADD" "t" "*" "n" "3"
                1700000000.300100 [0 a:1] "XADD" "s" "*" "n" "4"
                1700000000.300900 [0 a:1] "XADD" "s" "*" "n" "5"
                1700000000.400000 [0 a:1] "XDEL" "s" "1700000000200-0" "1700000000300-1"
                """);

        assertThat(pasted.script().lines())
                .startsWith(
                        "XADD s 1700000000100-* n 1",
                        "XADD s 1700000000200-* n 2",
                        "XADD t 1700000000201-* n 3",
                        "XADD s 1700000000300-* n 4",
                        "XADD s 1700000000300-* n 5");
        assertThat(pasted.doubts()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "1700000000200-0, 199, 200",
        "1700000000200-1, 200, 200",
        "1700000000190-0, 200, 201",
        "1700000000300-0, 200, 201"
    })
    void theLastAddsTakeTheIdThatXsetidNamesIfTheyWereLoggedJustAfterIt(String lastId, int first, int second) {
        assertThat(steps("""
                1700000000.200010 [0 a:1] "XADD" "s" "*" "n" "1"
                1700000000.201010 [0 a:1] "XADD" "s" "*" "n" "2"
                1700000000.400000 [0 a:1] "XSETID" "s" "%s"
                """.formatted(lastId)))
                .startsWith("XADD s 1700000000" + first + "-* n 1", "XADD s 1700000000" + second + "-* n 2");
    }

    @Test
    void anAmbiguousOrMissingMatchIsNamed() {
        PastedScript pasted = read("XADD s * n 1\nXADD s * n 2\nXDEL s 1700000000000-0\nXDEL s 1700000000001-7");

        assertThat(pasted.script().lines()).startsWith("XADD s 1700000000000-* n 1", "XADD s * n 2");
        assertThat(pasted.doubts())
                .map(Doubt::what)
                .containsExactly(
                        "guessed which ID an XADD * made, on 1 line: line 1",
                        "found no XADD for an ID that is used on 1 line: line 4");
    }

    @Test
    void aStarAfterAFarFutureIdStays() {
        assertThat(steps("""
                1700000000.100000 [0 a:1] "XADD" "s" "9000000000000-0" "f" "v"
                1700000000.200000 [0 a:1] "XADD" "s" "*" "f" "v"
                """)).endsWith("XADD s * f v");
    }
}
