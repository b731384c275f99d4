package dev.xcheck.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.Expectation;
import dev.xcheck.check.PortableFidelity;
import dev.xcheck.check.Severity;
import dev.xcheck.oracle.CheckScope;
import dev.xcheck.result.Bug;
import dev.xcheck.result.Finding;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.Shard;
import dev.xcheck.script.Script;
import dev.xcheck.target.JedisMock;
import dev.xcheck.target.TestServers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OtherImplementationsTest {
    @Test
    void reachesTheBugsBehindKvrocksFirstDifferences() {
        // Every XINFO STREAM lacks a field, the trim is refused, and the read leaves a wrong counter.
        RunResult run = replay(
                TestServers.kvrocks(),
                "XADD s 1-0 f v",
                "XTRIM s MAXLEN ~ 0",
                "XADD s 2-0 f v",
                "XGROUP CREATE s g 0",
                "XREADGROUP GROUP g c STREAMS s >",
                "XDEL s 2-0 2-0");

        assertThat(run.server().fidelity()).isInstanceOf(PortableFidelity.class);
        assertThat(run.findings())
                .filteredOn(found -> found.provenance().origin() == Finding.Origin.STORED)
                .allMatch(found -> found.script().steps().size() <= 4)
                .extracting(Finding::title)
                .contains(
                        "XINFO STREAM lacks the field groups",
                        "XTRIM refuses a valid command",
                        "Wrong entries-read after XREADGROUP",
                        "XDEL answers with too high a number");
        assertThat(run.bugs()).extracting(Bug::severity).isSorted();
        assertThat(run.bugs())
                .flatExtracting(Bug::members)
                .extracting(Finding::title)
                .containsSubsequence(
                        "XTRIM refuses a valid command",
                        "XDEL answers with too high a number",
                        "XINFO STREAM lacks the field groups",
                        "Wrong entries-read after XREADGROUP");
    }

    @Test
    void listsWhatJedisMockLacksOnceAndChecksTheRest() {
        RunResult run = replay(JedisMock.target(), "XADD s 1-0 f v f w");

        assertThat(run.bugs())
                .filteredOn(bug -> bug.severity() == Severity.UNSUPPORTED)
                .singleElement()
                .satisfies(bug -> assertThat(bug.members())
                        .extracting(Finding::id)
                        .contains("unsupported-xgroup-create", "unsupported-xinfo-groups", "unsupported-xreadgroup"));
        assertThat(run.bugs())
                .filteredOn(bug -> bug.severity() == Severity.DATA)
                .flatExtracting(Bug::members)
                .extracting(Finding::title)
                .contains("XADD stores an entry with another ID or other fields");
    }

    @Test
    void aServerThatCanNoLongerDeleteKeysIsOneFinding(@TempDir Path folder) throws IOException {
        String target = TestServers.fakeredis(folder);
        Path launcher = folder.resolve("serve.py");
        Files.writeString(launcher, """
        from fakeredis._basefakesocket import BaseFakeSocket
        from fakeredis._helpers import SimpleError
        usual, damaged = BaseFakeSocket._run_command, []
        def run(self, func, sig, args, from_script):
            if b"poison" in args:
                damaged.append(True)
            if damaged and sig.name in ("del", "xadd"):
                return SimpleError("ERR read-only after a failed write")
            return usual(self, func, sig, args, from_script)
        BaseFakeSocket._run_command = run
        """ + Files.readString(launcher));

        RunResult run = replay(target, "XADD s 1-0 f v", "XADD s 2-0 f poison", "XADD s 3-0 f v");

        assertThat(run.findings())
                .filteredOn(finding -> finding.provenance().origin() == Finding.Origin.STORED)
                .extracting(Finding::title)
                .containsExactly("A script leaves the server unable to delete its keys");
    }

    @Test
    void confirmsBlockedReadersWithoutClientUnblock() {
        RunResult run = replay(
                TestServers.kvrocks(),
                "XGROUP CREATE s g 0 MKSTREAM",
                "@1 XREADGROUP GROUP g c BLOCK 0 STREAMS s >",
                "XGROUP DESTROY s g");

        assertThat(run.findings())
                .extracting(Finding::title)
                .contains("XGROUP DESTROY leaves a blocked reader waiting that should get an error");
    }

    @Test
    void holdsAFakeToOneReleaseAndNamesNoneOfItsBugsAfterRedis(@TempDir Path folder) throws IOException {
        RunResult run = replay(
                TestServers.fakeredis(folder),
                "XADD s 1-0 f v",
                "XGROUP CREATE s g 0",
                "XREADGROUP GROUP g c STREAMS s >",
                "XADD s x f v",
                "XCLAIM s g d 0 1-0 LASTID 5-0");

        assertThat(run.server().fidelity()).isInstanceOf(PortableFidelity.class);
        assertThat(run.stats().commands()).isEqualTo(run.stats().planned());
        assertThat(run.findings())
                .noneMatch(finding -> finding.asCase().quirk().isPresent()
                        || finding.asCase().header(Case.Header.UPSTREAM).isPresent())
                .extracting(Finding::title)
                .containsOnlyOnce("An error reply closes the connection")
                .contains("XCLAIM leaves a group's last-delivered-id too low");
    }

    private static RunResult replay(String target, String... steps) {
        RunOptions options = new RunOptions(
                CheckScope.EVERYTHING,
                new Expectation(true, Optional.empty(), List.of(Case.of("script", Script.of(steps)))),
                1,
                Shard.WHOLE,
                Severity.WORDING);
        return Runs.on(TestServers.target(target), options, Campaign::replayStored);
    }
}
