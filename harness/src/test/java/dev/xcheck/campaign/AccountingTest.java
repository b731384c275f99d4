package dev.xcheck.campaign;

import static dev.xcheck.campaign.Defects.ACK_COUNTS_REPEATS;
import static dev.xcheck.campaign.Defects.CRASH_ON_DELETING_A_BUSY_CONSUMER;
import static dev.xcheck.campaign.Defects.DELREF_KEEPS_RECORDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.campaign.PlantedTarget.Defect;
import dev.xcheck.cases.Case;
import dev.xcheck.cases.Expectation;
import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Severity;
import dev.xcheck.check.Suppression;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.oracle.CheckScope;
import dev.xcheck.result.DifferenceCounts;
import dev.xcheck.result.Finding;
import dev.xcheck.result.Finding.Status;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.Shard;
import dev.xcheck.result.Verdict;
import dev.xcheck.script.Script;
import dev.xcheck.target.Target;
import dev.xcheck.target.TestServers;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every difference that a run sees ends in exactly one way, and what was asked for either runs or costs the pass. */
@Tag("slow")
class AccountingTest {
    private static final Defect WRONG_LAG = Defects.misreporting(
            "XINFO STREAM",
            right -> Defects.changing(right, "lag", lag -> lag.equals(new Reply.Int(2)) ? new Reply.Int(3) : lag));

    static Stream<Named<Supplier<RunResult>>> runs() {
        Target faulty = PlantedTarget.with(ACK_COUNTS_REPEATS, DELREF_KEEPS_RECORDS, WRONG_LAG);
        Target released = PlantedTarget.posingAs(Profile.named("redis-8.8.0"));
        Case log = Case.of("log", Script.of("XADD s 1 f v", "XADD s 2 f v", "XGROUP CREATE s g 0", "XLEN s"));
        return Stream.of(
                Named.of("a gate that fails", () -> Runs.gate(faulty, Runs.options())),
                Named.of("fuzzing", () -> Runs.on(faulty, Runs.options(), campaign -> campaign.fuzz(Runs.SMALL))),
                Named.of("shrinking", () -> Runs.on(faulty, Runs.options(), campaign -> campaign.shrink(log))),
                Named.of("a strict gate", () -> Runs.gate(released, Runs.options(2, Shard.WHOLE, true))),
                Named.of("a stock server", () -> Runs.gate(TestServers.any(), Runs.options())));
    }

    @ParameterizedTest
    @MethodSource("runs")
    void differencesSeenEqualNewKnownToleratedAndNotTriaged(Supplier<RunResult> run) {
        DifferenceCounts sums = run.get().differences();

        assertThat(sums.seen())
                .isPositive()
                .isEqualTo(sums.fresh()
                        + sums.known()
                        + sums.total(Suppression.Kind.TOLERATED)
                        + sums.total(Suppression.Kind.NOT_TRIAGED));
        assertThat(sums.suppressions())
                .allSatisfy(one -> assertThat(one.example()).isNotEmpty());
    }

    @Test
    void aCheckThatIsNamedAndCannotRunGivesNoVerdict() {
        RunResult run = Runs.gate(PlantedTarget.with(), withChecks(CheckKind.REPLY, CheckKind.REPLICA));

        assertThat(run.verdict()).isEqualTo(Verdict.NO_VERDICT);
        assertThat(run.doubt()).hasValue("--checks names replica, which cannot run on this server");
    }

    @Test
    void aCrashThatEndsScriptsGivesNoVerdictIfItsCheckIsOff() {
        RunResult run = Runs.gate(PlantedTarget.with(CRASH_ON_DELETING_A_BUSY_CONSUMER), withChecks(CheckKind.REPLY));

        assertThat(run.verdict()).isEqualTo(Verdict.NO_VERDICT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"DEBUG RELOAD", "XNACK s g FAIL IDS 1 1-0"})
    void aNamedScriptThatCannotRunGivesNoVerdictThoughAnotherPasses(String step) {
        RunOptions as86 = new RunOptions(
                CheckScope.EVERYTHING,
                new Expectation(false, Optional.of(Profile.release("redis-8.6")), List.of()),
                1,
                Shard.WHOLE,
                Severity.WORDING);
        List<Case> named = List.of(
                Case.of("fine", Script.of("XLEN s")),
                Case.of("beyond", Script.of("XGROUP CREATE s g 0 MKSTREAM", step)));

        RunResult run = Runs.on(
                PlantedTarget.posingAs(Profile.named("redis-8.6.2").withoutDefects()),
                as86,
                campaign -> campaign.replay(named));

        assertThat(run.verdict()).isEqualTo(Verdict.NO_VERDICT);
        assertThat(run.doubt().orElseThrow()).startsWith("beyond was not checked");
    }

    @Test
    void aScriptThatAKnownDefectEndsEarlyGivesNoVerdict() {
        Case log = Case.of(
                "log",
                Script.of("XADD s 1 f v", "XADD s 2 f v", "XDEL s 2", "XTRIM s MINID 2", "!restore s", "XLEN s"));

        RunResult run = Runs.on(
                TestServers.target(TestServers.named("redis-8.8.0")),
                Runs.options(),
                campaign -> campaign.replay(List.of(log)));

        assertThat(Runs.bugs(run, Status.KNOWN)).extracting(Finding::id).contains("emptied-node-unloadable");
        assertThat(run.verdict()).isEqualTo(Verdict.NO_VERDICT);
    }

    private static RunOptions withChecks(CheckKind... checks) {
        RunOptions usual = Runs.options();
        return new RunOptions(
                usual.scope().withChecks(Set.of(checks)), usual.expectation(), 2, Shard.WHOLE, usual.failOn());
    }
}
