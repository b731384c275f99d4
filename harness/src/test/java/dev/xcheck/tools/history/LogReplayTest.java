package dev.xcheck.tools.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.script.Simulation;
import dev.xcheck.script.Step;
import dev.xcheck.tools.paste.PastedScript;
import dev.xcheck.tools.paste.ScriptReader;
import dev.xcheck.tools.paste.StartingState;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A log's script takes the logged course, whether a step takes no time or seconds. */
class LogReplayTest {
    private static final long START = 1_790_000_000_000L;

    /** Each line is the milliseconds since the start, a connection, and a command. */
    private static PastedScript read(Reading.Clock clock, String lines) {
        String log = lines.lines()
                .map(line -> line.strip().split(" +", 3))
                .map(parts -> "%d.%03d000 [0 %s] %s\n"
                        .formatted(
                                (START + Long.parseLong(parts[0])) / 1000,
                                Long.parseLong(parts[0]) % 1000,
                                parts[1],
                                Quoting.split(Bytes.of(parts[2])).stream()
                                        .map(Quoting::quote)
                                        .collect(joining(" "))))
                .collect(joining());
        return ScriptReader.read("log", new ByteArrayInputStream(log.getBytes(UTF_8)), StartingState.EMPTY, clock);
    }

    private static void assertEnds(String lines, String query, String expected) {
        PastedScript compressed = read(Reading.Clock.COMPRESSED, lines);
        PastedScript logged = read(Reading.Clock.LOGGED, lines);

        assertThat(compressed.doubts()).isEmpty();
        assertThat(compressed.script().steps().stream()
                        .mapToInt(step -> step instanceof Step.Wait wait ? wait.millis() : 0)
                        .sum())
                .isLessThan(10_000);
        assertThat(List.of(
                        Simulation.of(compressed.script(), Profile.intended(), START + 999_999_999, 0),
                        Simulation.of(compressed.script(), Profile.intended(), START + 999_999_999, 100),
                        Simulation.of(logged.script(), Profile.intended(), logged.start(), 0)))
                .allSatisfy(run -> assertThat(
                                run.read(Quoting.split(Bytes.of(query))).toString())
                        .matches(expected));
    }

    @Test
    void aReaderIsServedUnlessItHasTimedOut() {
        assertEnds("""
            0     a XGROUP CREATE s g $ MKSTREAM
            10    b XREADGROUP GROUP g gone BLOCK 50 STREAMS s >
            20    c XREADGROUP GROUP g patient BLOCK 86400000 STREAMS s >
            30    d XREADGROUP GROUP g last BLOCK 0 STREAMS s >
            80000000 a XADD s 1-0 f v
            """, "XPENDING s g", ".*\\[\\[\"patient\", \"1\"]]]");
    }

    @Test
    void hundredsOfReadersAreServedInOrder() {
        String readers = IntStream.range(0, 400)
                .mapToObj(reader ->
                        "1 r%d XREADGROUP GROUP g c%d COUNT 1 BLOCK 0 STREAMS s >\n".formatted(reader, reader))
                .collect(joining());
        String adds = IntStream.rangeClosed(1, 400)
                .mapToObj(id -> "2 a XADD s " + id + " f v\n")
                .collect(joining());

        assertEnds(
                "0 a XGROUP CREATE s g $ MKSTREAM\n" + readers + adds,
                "XPENDING s g 400 400 1 c399",
                "\\[\\[\"400-0\", \"c399\".*");
    }

    @Test
    void aReaderGetsAllThatAScriptAdds() {
        assertEnds("""
            0 a XGROUP CREATE s g $ MKSTREAM
            1 b XREADGROUP GROUP g c BLOCK 0 STREAMS s >
            2 a EVALSHA 0 0
            2 lua XADD s 1-0 f v
            2 lua XADD s 2-0 f v
            """, "XPENDING s g", "\\[2, .*");
    }

    @Test
    void aKeyExpiresOnlyOnceItsTimeHasPassed() {
        assertEnds("""
            0        a XADD s 5-0 f v
            1        a PEXPIRE s 20
            10       a XADD s 6-0 f v
            11       a EXPIRE s 40000 GT
            30000000 a XADD s 7-0 f v
            50000000 a XADD s 1-0 f v
            50000001 a PEXPIRE s 100000
            """, "XRANGE s - +", "\\[\\[\"1-0\", \\[\"f\", \"v\"]]]");
    }

    @Test
    void aClaimTakesJustTheRecordsThatWereIdleEnough() {
        assertEnds("""
            0    a XADD s 1-0 f v
            0    a XADD s 2-0 f v
            0    a XADD s 3-0 f v
            0    a XGROUP CREATE s g 0
            0    a XREADGROUP GROUP g c COUNT 1 STREAMS s >
            900  a XREADGROUP GROUP g c COUNT 1 STREAMS s >
            1400 a XREADGROUP GROUP g c COUNT 1 STREAMS s >
            1401 a XPENDING s g IDLE 50 - + 10
            1402 a XAUTOCLAIM s g slow 1000 0
            1403 a XCLAIM s g quick 50 1-0 2-0 3-0
            """, "XPENDING s g", ".*\\[\\[\"c\", \"1\"], \\[\"quick\", \"1\"], \\[\"slow\", \"1\"]]]");
    }

    @Test
    void aReaderThatWaitsToClaimGetsItsRecord() {
        assertEnds("""
            0      a XADD s 1-0 f v
            0      a XGROUP CREATE s g 0
            0      a XREADGROUP GROUP g c STREAMS s >
            5      b XREADGROUP GROUP g heir BLOCK 0 CLAIM 90000 STREAMS s >
            100000 a XLEN s
            """, "XPENDING s g", ".*\\[\\[\"heir\", \"1\"]]]");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3_600})
    void aRetryIsADuplicateUntilItsIdHasExpired(int seconds) {
        assertEnds("""
            0  a XADD s 1-0 f v
            0  a XCFGSET s IDMP-DURATION %d
            0  a XADD s IDMP p i * f v
            90 a XADD s IDMP p i * f v
            %2$d a XADD s IDMP p i * f v
            %2$d a XADD s IDMP p i * f v
            """.formatted(seconds, 1_000 * seconds + 3_000), "XLEN s", "\\(integer\\) 3");
    }

    @Test
    void anAddWithAnIdOfItsOwnQuotesNoOtherAdd() {
        assertThat(read(Reading.Clock.COMPRESSED, "0 a XADD s 9000000000000-0 f v\n1 a XADD s IDMP p i * f v")
                        .doubts())
                .isEmpty();
    }

    @Test
    void aLogThatStartsInTheMiddleIsInDoubt() {
        assertThat(read(Reading.Clock.COMPRESSED, "0 a XADD s * f v\n1 a XACK s g 1-0\n2 a XDEL s 1700000000000-0")
                        .doubts())
                .extracting(Doubt::reason)
                .containsExactly(ReaderNotes.Reason.UNKNOWN_ID, ReaderNotes.Reason.MIDDLE);
    }
}
