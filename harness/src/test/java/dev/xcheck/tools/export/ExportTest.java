package dev.xcheck.tools.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.cases.Case;
import dev.xcheck.check.Signature;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.script.Script;
import dev.xcheck.tools.paste.ScriptReader;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExportTest {
    private static String render(String text, ExportFormat format) {
        return Cases.export(Cases.of(text), format);
    }

    private static String reason(String text, ExportFormat format) {
        return ((ExportResult.Unavailable) Export.of(Cases.repro(Cases.of(text)), format)).reason();
    }

    private static List<String> conditions(String text) {
        return ReproPlan.of(Cases.repro(Cases.of(text)), "").conditions().stream()
                .map(condition -> condition.function() + " " + String.join(" ", condition.arguments()))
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
        assertThat(reason("> XREAD BLOCK 0 STREAMS s $", ExportFormat.REDIS_CLI))
                .isEqualTo("a blocked read needs a second connection; export it as sh");
        assertThat(reason("> !restart\n> XLEN s", ExportFormat.JUNIT)).contains("cannot restart");
        assertThat(reason("check: invariant\n> XLEN s", ExportFormat.TCL)).contains("no value to compare");
        assertThat(reason("> WATCH s\n> @1 DEL s\n> MULTI\n> EXEC", ExportFormat.SH))
                .contains("WATCH open");
        for (ExportFormat format : List.of(ExportFormat.SH, ExportFormat.REDIS_CLI)) {
            assertThat(reason("expected: (nil array)\nactual: (nil)\n> XREAD STREAMS s 0", format))
                    .isEqualTo("redis-cli prints every kind of nil alike; export it as junit");
        }
    }

    @Test
    void aReasonSuggestsOnlyAFormatThatCanExpressIt() {
        assertThat(reason("check: replica\n> !replica\n> !failover\n> XLEN s", ExportFormat.SH))
                .endsWith("; use xcheck replay");
    }

    @Test
    void aReadThatIsAnsweredAtOnceNeedsNoSecondConnection() {
        assertThat(render("> XADD s 1-0 f v\n> XREAD BLOCK 0 STREAMS s 0\n> XLEN s", ExportFormat.REDIS_CLI))
                .isEqualTo("DEL s\nXADD s 1-0 f v\nXREAD BLOCK 0 STREAMS s 0\nXLEN s\n");
    }

    @Test
    void theLinesForRedisCliDoNotSitThroughALongTimeout() {
        assertThat(reason("> XREAD BLOCK 3600000 STREAMS s $", ExportFormat.REDIS_CLI))
                .contains("second connection");
    }

    @Test
    void theShellScriptKeepsAConnectionThatMayStillBeInATransaction() {
        assertThat(render("> MULTI\n> EXEC x\n(error) EXECABORT\n> XLEN s", ExportFormat.SH))
                .contains("send step1 step2 step3 ");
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
                .contains("near step2 reply 30 start", "near step6 0.idle 40 zero", "expect step6 1 (missing)");
    }

    @Test
    void aCopyIsComparedAroundItsStep() {
        assertThat(conditions("check: reload\nfield: length\n> XADD s 1-0 f v\n> DEBUG RELOAD"))
                .containsExactly("same reload1 length original1");
        assertThat(render("check: restore\nquery: XINFO STREAM t\n> COPY s t", ExportFormat.REDIS_CLI))
                .endsWith("COPY s t\nXINFO STREAM s\nXINFO STREAM t\n");
    }

    @Test
    void aRecordedValueThatTheModelWouldLetPassIsRuledOut() {
        assertThat(conditions("step: 1\nactual: (integer) 0\n> XLEN s"))
                .containsExactly("reject step1 reply (integer) 0");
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
                found: redis 8.2.3
                > XADD s 1-0 f ```
                > XGROUP CREATE s g 0
                """);
        String report = Export.bugReport(Repro.of(stored, Profile.intended(), Optional.of("a\n````\n\033[2J")));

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
                .isEqualTo(Script.of("XADD s 1-0 f ```", "XGROUP CREATE s g 0", "XINFO GROUPS s"));
    }

    @Test
    void aReportOfACrashAdvisesPrivacy() {
        assertThat(render("check: crash\nknown: redis 8.2.3\n> XLEN s", ExportFormat.MARKDOWN))
                .contains("security channel", "redis 8.2.3");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "crash|copy|!restore|refused RESTORE: ERR Bad data format",
                "crash|server|XLEN|surplus reply",
                "crash|server|XLEN|dropped the connection",
                "crash|server||refused DEL",
                "hang|server|XLEN|late"
            })
    void aReportOfAServerThatStaysUpCanBePosted(String signature) {
        String text = "check: " + Signature.parse(signature).check() + "\nsignature: " + signature + "\n> XLEN s";

        assertThat(render(text, ExportFormat.MARKDOWN))
                .doesNotContain("security")
                .contains(Signature.parse(signature).kind().words());
    }

    @Test
    void aReportSaysWhatABlockedReaderGets() {
        assertThat(render("""
check: blocking
> @1 XREAD BLOCK 0 STREAMS s $
> @2 XREAD BLOCK 0 STREAMS t $
> XADD s 1-0 f v
""", ExportFormat.MARKDOWN))
                .contains(
                        "`@1 XREAD BLOCK 0 STREAMS s $` gets:\n\n```\n1) 1) \"s\"\n   2) 1) 1) \"1-0\"\n",
                        "`@2 XREAD BLOCK 0 STREAMS t $` stays blocked.");
    }

    @Test
    void aReportFoldsARepeatAndCanBeReadBack() {
        Case stored = Cases.of("> !repeat 10000 XADD s {i}-0 f v\n> XLEN s");

        String report = Cases.export(stored, ExportFormat.MARKDOWN);

        assertThat(report).hasSizeLessThan(1000).contains("(integer) 10000");
        assertThat(ScriptReader.read("report", new ByteArrayInputStream(report.getBytes(UTF_8)))
                        .script())
                .isEqualTo(stored.script());
    }

    @ParameterizedTest
    @EnumSource(names = {"SH", "JUNIT", "TCL"})
    void aTestHasTheRecordedValueAsRedisCliPrintsIt(ExportFormat format) {
        assertThat(render("step: 1\nexpected: [-1]\nactual: [2, 7]\nfound: a fake\n> XDELEX s IDS 1 1-0", format))
                .contains("  1) (integer) -1", "Actual, on a fake:", "  2) (integer) 7");
    }
}
