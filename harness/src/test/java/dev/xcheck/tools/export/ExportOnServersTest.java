package dev.xcheck.tools.export;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.Case.Header;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.tools.export.ExportRig.Result;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class ExportOnServersTest {
    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest
    @EnumSource(names = {"SH", "JUNIT", "TCL"})
    @interface InEachLanguage {}

    private static final String CODE = "'\"; $(>ran) `>ran` [open ran w] }{ {{steps}} \\u0022 */ %s \" => \nEND\n\\";
    private static final String HOSTILE = Quoting.quote(new Bytes(
            CODE + IntStream.range(0, 256).mapToObj(Character::toString).collect(joining())));
    static final String IDLE_READER = """
            query: XINFO STREAM s FULL COUNT 0
            field: groups.0.consumers

            > XGROUP CREATE s g 0 MKSTREAM
            > XREADGROUP GROUP g c STREAMS s >
            """;

    @TempDir
    static Path folder;

    private static ExportRig faulty;
    private static ExportRig fixed;

    @BeforeAll
    static void start() throws Exception {
        faulty = new ExportRig("redis-8.2.3", folder);
        fixed = new ExportRig("redis-8.8.0", folder);
    }

    @AfterAll
    static void stop() {
        for (ExportRig rig : new ExportRig[] {faulty, fixed}) {
            if (rig != null) {
                rig.close();
            }
        }
    }

    private static Case probe(Quirk quirk, String key, String value) {
        String steps = quirk.probe().lines().map(line -> "> " + line + "\n").collect(joining());
        return Cases.of("check: reply\nstep: " + steps.lines().count() + "\n"
                + steps.replace(" s ", " " + key + " ").replace(" f v", " f " + value));
    }

    static void assertStatus(Result result, int status) {
        assertThat(result.status()).as(result.output()).isEqualTo(status);
    }

    private static void assertTellsApart(Case stored, ExportFormat format) throws Exception {
        assertStatus(faulty.run(stored, format), 1);
        assertStatus(fixed.run(stored, format), 0);
    }

    @InEachLanguage
    void aWrongReplyFailsUntilItIsFixed(ExportFormat format) throws Exception {
        assertTellsApart(probe(Quirk.APPROX_ACKED_NOOP, "s", "v"), format);
        assertTellsApart(probe(Quirk.ACKED_AFTER_DESTROY, HOSTILE, HOSTILE).with(Header.TITLE, CODE), format);
        assertThat(faulty.has("ran")).isFalse();
    }

    @ParameterizedTest
    @EnumSource(names = {"APPROX_ACKED_NOOP", "ACKED_AFTER_DESTROY"})
    void theLinesForRedisCliEndWithTheDifferenceEachTime(Quirk quirk) throws Exception {
        String lines = Cases.export(probe(quirk, HOSTILE, HOSTILE), ExportFormat.REDIS_CLI);

        for (int run = 0; run < 2; run++) {
            assertThat(faulty.cli(lines))
                    .doesNotContain("(error)")
                    .endsWith(quirk == Quirk.APPROX_ACKED_NOOP ? " 0" : " 2");
            assertThat(fixed.cli(lines)).doesNotContain("(error)").endsWith("(integer) 1");
        }
        assertThat(faulty.cli("XRANGE " + HOSTILE + " - +")).endsWith(HOSTILE);
    }

    @InEachLanguage
    void aStateIsComparedWithoutItsTimesOrTheFieldsOfNewerReleases(ExportFormat format) throws Exception {
        assertTellsApart(Cases.of("""
                check: state
                resp: 3
                config: stream-node-max-entries 1
                step: 5
                query: XINFO STREAM s FULL COUNT 0

                > XADD s 1-0 f v
                > XADD s 2-0 f v
                > XGROUP CREATE s g 1-0
                > XREADGROUP GROUP g c STREAMS s >
                > XTRIM s MAXLEN ~ 1 DELREF
                """), format);
    }

    /** An entry's fields are a flat map, whose names a test can choose. */
    @InEachLanguage
    void aFieldIsFoundByAnyName(ExportFormat format) throws Exception {
        String everyByte = IntStream.range(0, 256).mapToObj(Character::toString).collect(joining());
        for (String name : List.of("a_B", "a.b", "0", "", "reply", CODE + everyByte)) {
            String field = "field: " + ReplyPath.WHOLE.then(0).then(1).then(name);
            String add = "> XADD s 1-0 f v " + Quoting.quote(new Bytes(name)) + " found";

            Result result = fixed.run(Cases.of("query: XRANGE s - +\n" + field + "\n\n" + add), format);

            assertStatus(result, 0);
        }
        assertThat(fixed.has("ran")).isFalse();
    }

    @InEachLanguage
    void aCaseWithoutHeadersHasEveryReplyCompared(ExportFormat format) throws Exception {
        String steps = """
                > FLUSHALL
                > XADD KEY 1-0 KEY KEY
                > XREAD STREAMS KEY 0
                > XREAD STREAMS KEY $
                > XRANGE KEY 5 6
                > XPENDING KEY KEY
                > WATCH KEY
                > MULTI
                > XADD KEY 1-0 f v
                > XADD KEY * f v
                > EXEC
                > !restore KEY
                > !wait 20
                > DEBUG RELOAD
                > XRANGE KEY - 1
                """.replace("KEY", HOSTILE);

        assertStatus(fixed.run(Cases.of(steps), format), 0);
        assertStatus(fixed.run(Cases.of("resp: 3\n" + steps), format), 0);
        assertStatus(fixed.run(Cases.of(steps + "1) 1) \"1-0\"\n   2) (empty array)"), format), 1);
    }

    @InEachLanguage
    void aCopyIsComparedWithItsOriginal(ExportFormat format) throws Exception {
        assertTellsApart(Cases.of("check: aof\n" + IDLE_READER), format);
    }

    @InEachLanguage
    void aRewriteThatLosesATimeFails(ExportFormat format) throws Exception {
        String rewrite = "check: rewrite\n" + IDLE_READER.replace("consumers", "consumers.0.seen-time") + "> !wait 5\n";

        assertStatus(fixed.run(Cases.of(rewrite), format), 0);
        assertStatus(fixed.run(Cases.of("config: aof-use-rdb-preamble no\n" + rewrite), format), 1);
    }

    @ParameterizedTest
    @EnumSource(names = {"SH", "TCL"})
    void aReplicaIsComparedWithItsPrimary(ExportFormat format) throws Exception {
        Case stored = Cases.of("check: replica\n" + IDLE_READER);
        assertTellsApart(stored, format);
        if (format == ExportFormat.SH) {
            assertStatus(
                    faulty.sh(Cases.export(stored, format), "127.0.0.1", faulty.port(), "127.0.0.1", fixed.port()),
                    125);
        }
    }

    @InEachLanguage
    void aRepeatIsALoop(ExportFormat format) throws Exception {
        String steps =
                "> MULTI\n> !repeat 20 XADD t {i}-0 f {i}\n> DISCARD\n> !repeat 10000 XADD s {i}-{i} f v\n> XLEN s\n";

        assertThat(Cases.export(Cases.of(steps), format).lines()).hasSizeLessThan(600);
        assertStatus(fixed.run(Cases.of(steps), format), 0);
        assertStatus(fixed.run(Cases.of(steps + "(integer) 9999"), format), 1);
    }

    @Test
    void aScriptThatIsTooLongForOneJavaMethodRuns() throws Exception {
        String steps = IntStream.range(1, 3000)
                        .mapToObj(i -> "> XADD s " + 2 * i + "-0 f v\n")
                        .collect(joining()) + "> XLEN s\n";

        assertStatus(fixed.run(Cases.of(steps + "(integer) 2999"), ExportFormat.JUNIT), 0);
        assertStatus(fixed.run(Cases.of(steps + "(integer) 3000"), ExportFormat.JUNIT), 1);
    }

    @InEachLanguage
    void aConnectionThatStaysInATransactionFails(ExportFormat format) throws Exception {
        Case stored = Cases.of("check: crash\nsignature: crash|server|EXEC|surplus reply\n> MULTI\n> EXEC v");
        try (ExportRig kvrocks = ExportRig.kvrocks(folder)) {
            assertStatus(kvrocks.run(stored, format), 1);
        }
        assertStatus(fixed.run(stored, format), 0);
    }

    @InEachLanguage
    void anInvariantFailsWhileTheRecordedValueShows(ExportFormat format) throws Exception {
        String negativeLag = """
                check: invariant
                query: XINFO GROUPS s
                field: 0.lag
                actual: (integer) -1

                > XADD s 1-0 f v
                > XADD s 2-0 f v
                > XGROUP CREATE s g 0
                > XREADGROUP GROUP g c STREAMS s >
                > XTRIM s MAXLEN 1
                > XSETID s 2-0 ENTRIESADDED %d
                """;

        assertStatus(faulty.run(Cases.of(negativeLag.formatted(1)), format), 1);
        assertStatus(faulty.run(Cases.of(negativeLag.formatted(2)), format), 0);
    }

    @InEachLanguage
    void blockedClientsAreServedReleasedAndTimedOut(ExportFormat format) throws Exception {
        String steps = """
                > XGROUP CREATE s g 0 MKSTREAM
                > @3 XREAD BLOCK 0 STREAMS t $
                > CLIENT UNBLOCK 3 ERROR
                > @3 XREAD BLOCK 1 STREAMS t $
                > !wait 200
                > @1 XREADGROUP GROUP g c BLOCK 0 STREAMS s >
                > @2 XREADGROUP GROUP g d BLOCK 0 STREAMS s >
                %s
                > XADD s 1-0 f v
                """;

        assertStatus(fixed.run(Cases.of("check: blocking\n" + steps.formatted("")), format), 0);
        assertStatus(fixed.run(Cases.of("check: blocking\n" + steps.formatted("(nil)")), format), 1);
    }

    @InEachLanguage
    void aCrashFails(ExportFormat format) throws Exception {
        String steps = """
                check: crash

                > XADD s 1-0 f v
                > CONFIG SET stream-node-max-bytes 1024
                > XADD s 2-0 f %s
                > XRANGE s - +
                """;

        try (ExportRig doomed = new ExportRig("redis-8.2.3", folder)) {
            assertStatus(doomed.run(Cases.of(steps.formatted("z".repeat(3800))), format), 1);
        }
        assertStatus(faulty.run(Cases.of(steps.formatted("z")), format), 0);
    }

    @Test
    void theShellScriptShowsBothValuesAndLeavesNoTrace() throws Exception {
        Case stored = probe(Quirk.ACKED_AFTER_DESTROY, "s", "v");
        stored = stored.withScript(
                stored.script().withSettings(stored.script().settings().with("stream-node-max-entries", "2")));
        faulty.cli("FLUSHALL\nSET s mine\nCONFIG SET stream-node-max-entries 77");

        for (int run = 0; run < 2; run++) {
            assertThat(faulty.run(stored, ExportFormat.SH).output()).contains("expected: [1]", "actual:   [2]");
        }

        assertThat(faulty.cli("DBSIZE\nGET s\nCONFIG GET stream-node-max-entries"))
                .contains("(integer) 1", "mine", "77");
        faulty.cli("CONFIG SET stream-node-max-entries 100");
    }

    @Test
    void theShellScriptSaysWhenItCannotTell() throws Exception {
        Case stored = probe(Quirk.ACKED_AFTER_DESTROY, "s", "v");

        assertStatus(fixed.sh(Cases.export(stored, ExportFormat.SH), "127.0.0.1", ExportRig.freePort()), 125);
        assertThat(fixed.sh(Export.reproFile(Cases.repro(Cases.of("check: replica\n> !replica\n> XLEN s")))))
                .isEqualTo(new Result(
                        125, "cannot tell: a replica that joins half way would lose its own data; export it as tcl\n"));
        try (ExportRig tooOld = new ExportRig("redis-7.4.7", folder)) {
            assertStatus(tooOld.run(stored, ExportFormat.SH), 125);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"JUNIT", "TCL"})
    void kindsOfNilStayApart(ExportFormat format) throws Exception {
        String read = "check: invariant\nactual: %s\n> XREAD STREAMS s 0";

        assertStatus(fixed.run(Cases.of(read.formatted("(nil array)")), format), 1);
        assertStatus(fixed.run(Cases.of(read.formatted("(nil)")), format), 0);
    }
}
