package dev.xcheck.tools.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.xcheck.cases.Case;
import dev.xcheck.script.BadInputException;
import dev.xcheck.tools.paste.ScriptReader;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ExportTest {
    private static String render(String text, ExportFormat format) {
        return Export.render(Cases.of(text), format, ExportRig.INTENDED);
    }

    private static List<String> conditions(String text) {
        return ReproPlan.of(Cases.of(text), ExportRig.INTENDED.profile(), "").conditions().stream()
                .map(Condition::toString)
                .toList();
    }

    @Test
    void theLinesForRedisCliSetEverythingUpAndFlushNothing() {
        assertThat(render("""
                resp: 3
                config: stream-node-max-bytes 10
                query: XINFO GROUPS s

                > FLUSHALL
                > CONFIG SET stream-node-max-entries 2
                > XREAD BLOCK 5 STREAMS s $
                > XLEN s
                > !wait 50
                """, ExportFormat.REDIS_CLI)).isEqualTo("""
                        HELLO 3
                        DEL s
                        CONFIG SET stream-node-max-bytes 10
                        CONFIG SET stream-node-max-entries 100
                        DEL s
                        CONFIG SET stream-node-max-entries 2
                        XREAD BLOCK 5 STREAMS s $
                        XLEN s
                        BLPOP {xcheck-repro}pause 0.050
                        XINFO GROUPS s
                        """);
    }

    @Test
    void whatAFormatCannotExpressIsRefused() {
        assertThatThrownBy(() -> render("> XREAD BLOCK 0 STREAMS s $", ExportFormat.REDIS_CLI))
                .isInstanceOf(BadInputException.class)
                .hasMessage(
                        "test.case cannot be exported as redis-cli: a blocked read needs a second connection; export it as sh");
        assertThatThrownBy(() -> render("> !restart\n> XLEN s", ExportFormat.JUNIT))
                .hasMessageContaining("cannot restart");
        assertThatThrownBy(() -> render("check: invariant\n> XLEN s", ExportFormat.TCL))
                .hasMessageContaining("no value to compare");
        assertThat(render("> WATCH s\n> @1 DEL s\n> MULTI\n> EXEC", ExportFormat.SH))
                .contains("WATCH open")
                .endsWith("exit 125\n");
        assertThat(render("expected: (nil array)\nactual: (nil)\n> XREAD STREAMS s 0", ExportFormat.SH))
                .contains("every kind of nil alike")
                .endsWith("exit 125\n");
    }

    @Test
    void timesAreClaimedRoughly() {
        assertThat(conditions("""
                > !wait 30
                > XADD s * f v
                > XGROUP CREATE s g 0
                > XGROUP CREATECONSUMER s g c
                > !wait 40
                > XINFO CONSUMERS s g
                """))
                .contains("step2: about 30 ms after the first step", "step6 0.idle: about 40", "step6 1: (missing)");
    }

    @Test
    void aCopyIsComparedAroundItsStep() {
        assertThat(conditions("check: reload\nfield: length\n> XADD s 1-0 f v\n> DEBUG RELOAD"))
                .containsExactly("reload1 length: as in original1");
        assertThat(render("check: restore\nquery: XINFO STREAM t\n> COPY s t", ExportFormat.REDIS_CLI))
                .endsWith("COPY s t\nXINFO STREAM s\nXINFO STREAM t\n");
    }

    @Test
    void aRecordedValueThatTheModelWouldLetPassIsRuledOut() {
        assertThat(conditions("step: 1\nactual: (integer) 0\n> XLEN s")).containsExactly("step1: not (integer) 0");
    }

    @Test
    void aReportHasEveryPartAndCanBeReadBack() {
        Case stored = Cases.of("""
                title: <b>Lag</b> of @all is [wrong](x)
                check: state
                upstream: redis/redis#1
                step: 2
                query: XINFO GROUPS s
                field: 0.lag
                expected: (integer) 1
                actual: (integer) 2

                > XADD s 1-0 f ```
                > XGROUP CREATE s g 0
                """);
        ExportContext context = new ExportContext(
                ExportRig.INTENDED.profile(), Optional.of("redis 8.2.3"), Optional.of("a\n````\n\033[2J"));

        String report = Export.render(stored, ExportFormat.MARKDOWN, context);

        assertThat(report)
                .startsWith("# \\<b\\>Lag\\</b\\> of @&#8203;all is \\[wrong\\](x)\n")
                .contains(
                        "redis 8.2.3",
                        "`0.lag`",
                        "(integer) 1",
                        "(integer) 2",
                        "<https://github.com/redis/redis/issues/1>")
                .contains("`````\na\n````\n\\x1b[2J\n`````")
                .doesNotContain("security");
        assertThat(ScriptReader.read("report", new ByteArrayInputStream(report.getBytes(UTF_8)))
                        .script())
                .isEqualTo(stored.script());
    }

    @Test
    void aReportOfACrashAdvisesPrivacy() {
        assertThat(render("check: crash\nknown: redis 8.2.3\n> XLEN s", ExportFormat.MARKDOWN))
                .contains("security channel", "redis 8.2.3");
    }
}
