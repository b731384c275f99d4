package dev.xcheck.campaign;

import static dev.xcheck.result.Finding.Status.NEW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.xcheck.cases.BaselineLock;
import dev.xcheck.cases.Case;
import dev.xcheck.cases.Case.Header;
import dev.xcheck.cases.Corpus;
import dev.xcheck.cases.Expectation;
import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Severity;
import dev.xcheck.oracle.CheckScope;
import dev.xcheck.result.Finding;
import dev.xcheck.result.RunListener;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.Shard;
import dev.xcheck.result.Verdict;
import dev.xcheck.script.Script;
import dev.xcheck.target.Target;
import dev.xcheck.target.TestServers;
import dev.xcheck.target.Workers;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class AgainstTest {
    private static final Budget FEW = new Budget(1, 20, Optional.empty());
    private static final Case ACK_TWICE = Case.of(
            "ack",
            Script.of("XADD s 1-0 f v", "XGROUP CREATE s g 0", "XREADGROUP GROUP g c STREAMS s >", "XACK s g 1-0 1-0"));

    @Test
    void listsWhatAnUpgradeChanges() {
        RunResult run = run(real("redis-8.2.3"), real("redis-8.8.0"), List.of(), campaign -> campaign.gate(FEW));

        assertThat(run.verdict()).isEqualTo(Verdict.FAIL);
        assertThat(run.server()).hasToString("redis 8.8.0 against redis 8.2.3");
        assertThat(run.findings())
                .extracting(
                        Finding::id,
                        found -> found.evidence().expected().text(),
                        found -> found.evidence().actual().text())
                .contains(
                        tuple("no-longer-acked-after-destroy", "[2]", "[1]"),
                        tuple("no-longer-approx-acked-noop", "(integer) 0", "(integer) 1"));
        assertThat(run.findings())
                .filteredOn(found -> found.title().startsWith("Added: "))
                .isNotEmpty()
                .allMatch(found -> found.severity() == Severity.UNSUPPORTED);
        assertThat(run.findings()).extracting(Finding::id).doesNotContain("history-cancels-claim");
    }

    @Test
    void findsNothingBetweenAServerAndItself() {
        RunResult run = run(real("redis-8.2.3"), real("redis-8.2.3"), List.of(), campaign -> campaign.gate(FEW));

        assertThat(run.findings()).isEmpty();
        assertThat(run.verdict()).isEqualTo(Verdict.PASS);
    }

    @Test
    void leavesOutWhatBothGetWrong() {
        Target both = PlantedTarget.with(Defects.ACK_COUNTS_REPEATS);

        assertThat(run(both, both, List.of(), AgainstTest::ackTwice).findings()).isEmpty();
    }

    @Test
    void showsABugInEitherDirection() {
        Target faulty = PlantedTarget.with(Defects.ACK_COUNTS_REPEATS);
        Finding come = Runs.bugs(run(PlantedTarget.with(), faulty, List.of(), AgainstTest::ackTwice), NEW)
                .get(0);
        Finding gone = Runs.bugs(run(faulty, PlantedTarget.with(), List.of(), AgainstTest::ackTwice), NEW)
                .get(0);

        assertThat(List.of(come, gone))
                .extracting(
                        Finding::title,
                        found -> found.evidence().expected().text(),
                        found -> found.evidence().actual().text())
                .containsExactly(
                        tuple("XACK gives a wrong reply", "(integer) 1", "(integer) 2"),
                        tuple("No longer: XACK gives a wrong reply", "(integer) 2", "(integer) 1"));
    }

    @Test
    void letsABaselineAcceptWhatIsGone() {
        Target faulty = PlantedTarget.with(Defects.ACK_COUNTS_REPEATS);
        Finding gone = Runs.bugs(run(faulty, PlantedTarget.with(), List.of(), AgainstTest::ackTwice), NEW)
                .get(0);

        RunResult run = run(faulty, PlantedTarget.with(), List.of(gone.asCase()), AgainstTest::ackTwice);

        assertThat(run.findings())
                .extracting(Finding::id, Finding::status)
                .containsExactly(tuple(gone.id(), Finding.Status.KNOWN));
    }

    @Test
    void doesNotCallAnAcceptedBugFixedBecauseBothHaveIt() {
        Target faulty = PlantedTarget.with(Defects.ACK_COUNTS_REPEATS);
        Case accepted = Runs.bugs(run(PlantedTarget.with(), faulty, List.of(), AgainstTest::ackTwice), NEW)
                .get(0)
                .asCase();

        assertThat(run(faulty, faulty, List.of(accepted), campaign -> campaign.replay(List.of(accepted)))
                        .findings())
                .isEmpty();
    }

    @Test
    void findsAStreamThatReadsOtherwiseAfterAnUpgrade() {
        Case lagging =
                Case.of("lag", Script.of("XADD s 1-0 f v", "XADD s 2-0 f v", "XGROUP CREATE s g 0 ENTRIESREAD 1"));

        RunResult run =
                run(real("redis-7.0.0"), real("redis-8.8.0"), List.of(), campaign -> campaign.replayAlone(lagging));

        assertThat(run.findings())
                .extracting(
                        found -> found.signature().check(),
                        found -> found.signature().field())
                .containsOnly(tuple(CheckKind.UPGRADE, "lag"));
    }

    @Test
    void leavesADumpThatIsRefusedUntested() {
        RunResult run =
                run(real("redis-8.8.0"), real("redis-8.2.3"), List.of(), campaign -> campaign.replayAlone(ACK_TWICE));

        assertThat(run.findings()).isEmpty();
        assertThat(run.untested()).anyMatch(line -> line.startsWith("upgrade: the target is the older release"));
    }

    @Test
    void aDumpThatANewerReleaseRefusesIsAFinding() {
        Case emptied =
                Case.of("emptied", Script.of("XADD s 1-0 f v", "XADD s 2-0 f v", "XDEL s 2-0", "XTRIM s MINID 2-0"));

        RunResult run =
                run(real("redis-8.6.2"), real("redis-8.8.0"), List.of(), campaign -> campaign.replayAlone(emptied));

        assertThat(Runs.bugs(run, Finding.Status.NEW))
                .extracting(Finding::title)
                .containsExactly("A dump of the other server's is refused");
    }

    private static RunResult ackTwice(Campaign campaign) {
        return campaign.replay(List.of(ACK_TWICE));
    }

    private static Target real(String release) {
        return TestServers.target(TestServers.named(release));
    }

    private static RunResult run(
            Target reference, Target target, List<Case> baseline, Function<Campaign, RunResult> run) {
        List<Case> harmful = Corpus.bundled().stream()
                .filter(stored -> stored.header(Header.AVOID).isPresent())
                .toList();
        RunOptions options = new RunOptions(
                CheckScope.EVERYTHING,
                new Expectation(false, Optional.empty(), harmful, baseline, List.of(), BaselineLock.NONE),
                1,
                Shard.WHOLE,
                Severity.WORDING);
        try (Workers workers = new Workers(Optional.of(reference), target, 1)) {
            return run.apply(new Campaign(workers, options, RunListener.SILENT));
        }
    }
}
