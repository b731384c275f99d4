package dev.xcheck.tools.export;

import static dev.xcheck.tools.export.ExportOnServersTest.IDLE_READER;
import static dev.xcheck.tools.export.ExportOnServersTest.assertStatus;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.cases.Case;
import dev.xcheck.tools.export.ExportRig.Result;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A repro.sh in which another process goes on with the data: after a failover, a kill, a restart or a migration. */
class TakeoverReprosTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"replica, !failover", "aof, !kill"})
    void aServerThatTakesOverIsComparedWithTheOneBefore(String check, String step) throws Exception {
        Case stored = Cases.of(
                "check: " + check + "\nstep: 3\nconfig: stream-node-max-entries 2\n" + IDLE_READER + "> " + step);
        // The 8.2.3 that is installed runs under a loader of its own, without which it cannot start itself anew.
        for (String release : List.of("redis-8.6.2", "redis-8.8.0")) {
            try (ExportRig rig = new ExportRig(release, folder)) {
                assertStatus(rig.run(stored, ExportFormat.SH), release.equals("redis-8.6.2") ? 1 : 0);
                assertThat(rig.cli("ROLE\nDBSIZE\nCONFIG GET stream-node-max-entries\nCONFIG GET appendonly"))
                        .contains("master", "(integer) 0\n", "100", "\"no\"");
            }
        }
    }

    @Test
    void theShellScriptGoesOnWithItsSettingsAfterARestart() throws Exception {
        try (ExportRig rig = new ExportRig("redis-8.8.0", folder)) {
            assertStatus(rig.run(Cases.of("""
config: stream-node-max-entries 1
> XADD s 1-0 f v
> !restart
> XADD s 2-0 f v
> XTRIM s MAXLEN ~ 1
(integer) 1
"""), ExportFormat.SH), 0);
            rig.cli("SET mine v");
            assertStatus(rig.run(Cases.of("> !restart\n> XLEN s"), ExportFormat.SH), 125);
        }
    }

    @Test
    void aPromotedReplicaBeginsItsAppendOnlyFileWithASnapshot() throws Exception {
        String repro = Cases.export(Cases.of("""
                check: aof

                > XADD s 1-0 f v
                > !failover
                > XLEN s
                """), ExportFormat.SH);

        try (ExportRig rig = new ExportRig("redis-8.8.0", folder)) {
            assertStatus(rig.run(repro, ExportFormat.SH), 0);
            assertThat(rig.cli("CONFIG GET appendonly")).contains("\"no\"");
        }
        assertThat(repro).contains("failover\n    demand 'CONFIG SET appendonly no'\n    configure appendonly yes");
    }

    @Test
    void aStreamIsComparedAcrossMigrate() throws Exception {
        try (ExportRig rig = new ExportRig("redis-8.8.0", folder)) {
            Result result = rig.run(Cases.of("check: migrate\n" + IDLE_READER), ExportFormat.SH);

            assertStatus(result, 0);
            assertThat(result.output()).contains("ok migrate1, groups.0.consumers.0.name", "actual:   \"c\"");
        }
    }
}
