package dev.xcheck.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.model.state.StreamId;
import dev.xcheck.target.TestServers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Public reports of bugs that no reply and no XINFO shows, as a user would paste them. */
@Tag("slow")
class SideEffectsTest {
    private static final String GROUP = "XADD s 1-0 f v; XGROUP CREATE s g 0; ";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "group-changes-unsignalled | reply | " + GROUP + "WATCH s; @1 XGROUP SETID s g $; MULTI; XLEN s; EXEC",
                "group-changes-unsignalled | invalidation | " + GROUP + "XLEN s",
                "swap-unsignalled | invalidation | XADD s 1-0 f v; SWAPDB 0 1",
                "exact-trim-keeps-limit | propagation | XADD s 1-0 f v; XTRIM s MAXLEN ~ 0 LIMIT 10",
                "idle-claimer-unsent | propagation | " + GROUP + "XCLAIM s g c 0 1-0",
                "name-taken-for-streams | keys | " + GROUP + "XREADGROUP COUNT 1 GROUP g streams STREAMS s >",
                "future-id-delays-expiry | state | XADD s 9000000000000-0 f v; XCFGSET s IDMP-DURATION 1; XADD s IDMP p i * f v; !wait 3100; XLEN s"
            })
    void aDefectFailsOnlyAStrictRun(String defect, String check, String steps) throws IOException {
        String target = TestServers.named("redis-8.8.0");

        Cli strict = replay(target, steps, "--strict", "--checks", check);
        assertThat(strict.exitCode()).isEqualTo(1);
        assertThat(strict.out()).contains(defect + ", check " + check);
        assertThat(replay(target, steps, "--checks", check).exitCode()).isZero();
    }

    @Test
    void aKeyMayExpireUnderAReaderAndAScriptNeverBlocks() throws IOException {
        String steps = GROUP
                + "XREADGROUP GROUP g c STREAMS s >; EVAL \"return redis.call('XREADGROUP','GROUP','g','c','BLOCK',0,'STREAMS',KEYS[1],ARGV[1])\" 1 s >; PEXPIRE s 100; @1 XREADGROUP GROUP g c BLOCK 0 STREAMS s >; !wait 300; EXISTS s";

        assertThat(replay(TestServers.named("redis-8.8.0"), steps).lastLine())
                .startsWith("PASS  redis 8.8.0  7 commands");
    }

    @Test
    void readersOfTwoKeysMayBeRetriedAndTimeOutInOneWait() throws IOException {
        String steps = GROUP + "XGROUP CREATE t g 0 MKSTREAM; XREADGROUP GROUP g c STREAMS s >; "
                + "@1 XREADGROUP GROUP g c BLOCK 550 CLAIM 200 STREAMS t >; @2 XREADGROUP GROUP g d BLOCK 900 STREAMS s >; "
                + "@3 XREADGROUP GROUP g e BLOCK 550 CLAIM 550 STREAMS s >; !wait 350; XCLAIM s g c 0 1-0 IDLE 3599400; !wait 350";

        assertThat(replay(TestServers.named("redis-8.8.0"), steps).lastLine()).startsWith("PASS");
    }

    @Test
    void valkeyMigratesMoreKeysThanItsTargetTakesInOneRead() throws IOException {
        Path stored = Files.writeString(
                folder.resolve("many-keys.case"),
                """
        xcheck-case: 1
        title: A slot with many keys
        compare: migrate

        """
                        + IntStream.range(0, 220)
                                .mapToObj("> XADD {x}s%d 1-0 f v\n"::formatted)
                                .collect(Collectors.joining()));

        Cli run = Cli.run(
                "replay", stored, "--target", TestServers.named("valkey-9.1.0"), "--out", folder.resolve("out"));

        assertThat(run.exitCode()).as(run.out()).isZero();
    }

    @Test
    void aMigrationMayLoseAKeyOnlyIfItsDeadlineIsAtTheLimit() throws IOException {
        String steps = "XADD s 1-0 f v; PEXPIREAT s %d; CLUSTER KEYSLOT s";
        String target = TestServers.named("redis-8.8.0");

        assertThat(replay(target, steps.formatted(Long.MAX_VALUE), "--strict").out())
                .contains("far-deadline-lost-in-migration, check migrate");
        assertThat(replay(target, steps.formatted(Long.MAX_VALUE - 100_000), "--strict", "--checks", "migrate")
                        .exitCode())
                .isZero();
    }

    @Test
    void anotherImplementationMayTripWatchOnAGroupButNotLeaveAReaderOfAnExpiredKey() throws IOException {
        assertThat(replay(TestServers.kvrocks(), GROUP + "WATCH s; XGROUP SETID s g 0; MULTI; XLEN s; EXEC")
                        .out())
                .doesNotContain("EXEC is aborted");

        assertThat(replay(
                                TestServers.kvrocks(),
                                "XGROUP CREATE s g 0 MKSTREAM; @1 XREADGROUP GROUP g c BLOCK 0 STREAMS s >; PEXPIRE s 500; !wait 900; EXISTS s")
                        .out())
                .contains(" leaves a blocked reader waiting that should get an error");
    }

    @Test
    void anEmptySlotKeepsTheMemoryOfExpiredIdempotentIdsOnly() throws IOException {
        String steps =
                "XADD s 1-0 f v; XCFGSET s IDMP-DURATION 1; XADD s IDMP p i * f v; %sDEL s; CLUSTER SLOT-STATS SLOTSRANGE 3828 3828";
        String target = TestServers.named("redis-8.8.0");
        assertThat(replay(target, steps.formatted("!wait 3100; "), "--strict").out())
                .contains("sweep-misses-slot-stats, check memory");
        assertThat(replay(target, steps.formatted(""), "--strict").out()).doesNotContain("check memory");
    }

    @Test
    void aSlotMayKeepMemoryAfterDelrefOnlyIfThatDeletedNoEntry() throws IOException {
        String steps =
                "XADD s 1-0 f v; XGROUP CREATE s g 0; XREADGROUP GROUP g c STREAMS s >; %sXDELEX s DELREF IDS 1 1-0; DEL s; CLUSTER SLOT-STATS SLOTSRANGE 3828 3828";
        String target = TestServers.named("redis-8.8.0");
        assertThat(replay(target, steps.formatted("XDEL s 1-0; "), "--strict").out())
                .contains("delref-misses-slot-stats, check memory");
        assertThat(replay(target, steps.formatted(""), "--strict").out()).doesNotContain("check memory");
    }

    @Test
    void aProducerThatIsTrackedInVainIsAlsoMissingFromItsSlotsStatistics() throws IOException {
        String steps = "XADD s " + StreamId.MAX
                + " f v; XADD s IDMPAUTO p * f v; DEL s; CLUSTER SLOT-STATS SLOTSRANGE 3828 3828";
        assertThat(replay(TestServers.named("redis-8.8.0"), steps).out())
                .contains("refused-add-tracks-producer")
                .contains("PASS");
    }

    @Test
    void aScriptGoesOnInAnotherDatabaseOnAPromotedReplicaAndAfterAKill() throws IOException {
        String steps = GROUP
                + "@1 SELECT 1; @1 XREAD BLOCK 0 STREAMS s 0; MOVE s 1; !failover; SELECT 1; FCALL xcheck_resp3 1 s XREADGROUP GROUP g c STREAMS s >; !kill; SWAPDB 0 1; XACK s g 1-0";
        assertThat(replay(TestServers.named("redis-8.8.0"), steps).lastLine())
                .startsWith("PASS  redis 8.8.0  10 commands");
    }

    @Test
    void aDamagedStreamIsNotTakenForTheDefectOfAnOlderRelease() throws IOException {
        String steps =
                "XADD s 1-0 f v; XADD s 3-0 f v; XGROUP CREATE s g $ ENTRIESREAD 0; XDEL s 3-0; XSETID s 3-0 MAXDELETEDID 1-0; XSETID s 1-0; XADD s 2-0 f v; XTRIM s MINID 3-0 DELREF";
        assertThat(replay(TestServers.named("redis-8.8.0"), steps, "--strict").out())
                .contains("setid-back-hides-entry, check")
                .doesNotContain("lag-after-trim");
    }

    @Test
    void aWrongLagIsPutDownToItsDefectThoughALaterStepWouldGiveItAnyway() throws IOException {
        String steps =
                "XADD s 2-0 f v; XDEL s 2-0; XSETID s 1-0; XADD s 2-0 f v; XADD s 3-0 f v; XGROUP CREATE s g 2-0 ENTRIESREAD 2; "
                        + "XADD s MAXLEN 1 4-0 f v; XREADGROUP GROUP g c STREAMS s >; XSETID s 4-0 ENTRIESADDED 4; COPY s t";

        assertThat(replay(TestServers.named("redis-7.0.15"), steps).lastLine()).startsWith("PASS");
    }

    @Test
    void aCopyMayLackTheRoomOfANameThatIsGone() throws IOException {
        String steps = "XGROUP CREATE s %1$s 0 MKSTREAM; XGROUP DESTROY s %1$s; COPY s t".formatted("n".repeat(3_000));
        assertThat(replay(TestServers.named("redis-8.8.0"), steps).lastLine()).startsWith("PASS");
    }

    @Test
    void aRunWithoutThemIsNotDisturbedByTheirTrials() throws IOException {
        assertThat(replay(
                                TestServers.named("redis-8.8.0"),
                                "HELLO 3; XADD k 1-0 f v; XADD k 2-0 f v",
                                "--checks",
                                "reply,state")
                        .exitCode())
                .isZero();
    }

    private Cli replay(String target, String steps, String... options) throws IOException {
        Path script = Files.writeString(folder.resolve("script.redis"), steps.replace("; ", "\n"));
        return Cli.run(Stream.concat(
                        Stream.of("replay", script, "--target", target, "--jobs", 1, "--out", folder.resolve("out")),
                        Stream.of(options))
                .toArray());
    }
}
