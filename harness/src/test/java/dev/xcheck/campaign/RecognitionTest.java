package dev.xcheck.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.campaign.PlantedTarget.Defect;
import dev.xcheck.cases.Case;
import dev.xcheck.cases.CaseReader;
import dev.xcheck.cases.Expectation;
import dev.xcheck.check.Severity;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.oracle.CheckScope;
import dev.xcheck.result.Finding;
import dev.xcheck.result.Finding.Origin;
import dev.xcheck.result.Finding.Status;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.Shard;
import dev.xcheck.result.Verdict;
import dev.xcheck.script.Script;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which status a mismatch gets. The planted target says that it is Redis 8.8.0. */
class RecognitionTest {
    private static final Budget ONE_SCRIPT = new Budget(1, 1, Optional.empty());
    private static final Defect LENGTH_SEVEN = Defects.misreporting("XLEN", right -> new Reply.Int(7));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            redis >=8.0.0                  | 7 | false | KNOWN
            redis <7.0.0, redis 8.8.0      | 7 | false | KNOWN
            redis >=8.0.0                  | 7 | true  | NEW
            redis >=8.0.0 <8.8.0           | 7 | false | NEW
            valkey                         | 7 | false | NEW
            redis >=8.0.0                  | 6 | false | NEW
            """)
    void aCaseIsKnownOnlyOnItsReleasesAndWithItsWrongValue(String known, int recorded, boolean strict, Status status) {
        Case stored = xlenCase("known: " + known + "\nactual: (integer) " + recorded);

        RunResult run = replay(LENGTH_SEVEN, stored, strict);

        assertThat(run.findings()).extracting(Finding::status).containsExactly(status);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "check: reply", "check: reply\nstep: 1", "needs: XLEN", "signature: reply|reply|XLEN|too low"
            })
    void aCaseThatDoesNotDeclareItsFailureExcusesNothing(String headers) {
        RunResult run = replay(LENGTH_SEVEN, xlenCase("known: redis\n" + headers), false);

        assertThat(run.findings()).extracting(Finding::status).containsOnly(Status.NEW);
    }

    @Test
    void aKnownCaseThatPassesIsFixedAndFailsNothing() {
        RunResult run = replay(new Defect() {}, xlenCase("known: redis"), false);

        assertThat(run.findings()).extracting(Finding::status).containsExactly(Status.FIXED);
        assertThat(run.verdict()).isEqualTo(Verdict.PASS);
    }

    @Test
    void aMismatchThatDoesNotComeBackIsFlakyAndFailsTheRun() {
        AtomicBoolean first = new AtomicBoolean(true);
        Defect once = Defects.misreporting("XLEN", right -> first.getAndSet(false) ? new Reply.Int(7) : right);

        RunResult run = replay(once, xlenCase("title: once"), false);

        assertThat(run.findings()).extracting(Finding::status).containsExactly(Status.FLAKY);
        assertThat(run.findings().get(0).asCase().header(Case.Header.ACTUAL)).contains("(integer) 7");
        assertThat(run.verdict()).isEqualTo(Verdict.FAIL);
    }

    @Test
    void aWrittenReplyBindsTheServerThoughTheModelDisagrees() {
        Case stored = CaseReader.read("mine.case", "xcheck-case: 1\n\n> XLEN s\n(integer) 3\n");

        assertThat(replay(new Defect() {}, stored, false).findings())
                .extracting(finding -> finding.evidence().expected().text() + ", not "
                        + finding.evidence().actual().text())
                .containsExactly("(integer) 3, not (integer) 0");
    }

    @Test
    void theCaseFiledForAWrittenReplyFailsToo() {
        Case stored = CaseReader.read("mine.case", "xcheck-case: 1\n\n> XLEN s\n(integer) 3\n");
        Case filed = replay(new Defect() {}, stored, false).findings().get(0).asCase();

        assertThat(replay(new Defect() {}, filed, false).verdict()).isEqualTo(Verdict.FAIL);
    }

    @Test
    void aQuirkThatTheReleaseShouldNotHaveIsNew() {
        Defect noop = Defects.mishearing("XTRIM", "0", "1000");

        RunResult run = Runs.on(PlantedTarget.with(noop), Runs.options(), campaign -> campaign.fuzz(ONE_SCRIPT));

        assertThat(Runs.bugs(run, Status.NEW)).anySatisfy(finding -> {
            assertThat(finding.id()).isEqualTo("approx-acked-noop");
            assertThat(finding.provenance().origin()).isEqualTo(Origin.PROBE);
        });
    }

    @Test
    void aProfileStandsInForTheReleaseThatTheServerNames() {
        Expectation as823 = new Expectation(false, Optional.of(Profile.release("redis-8.2.3")), List.of());
        RunOptions options = new RunOptions(CheckScope.EVERYTHING, as823, 1, Shard.WHOLE, Severity.WORDING);

        RunResult run = Runs.on(PlantedTarget.with(), options, campaign -> campaign.fuzz(ONE_SCRIPT));

        assertThat(Runs.bugs(run, Status.FIXED))
                .extracting(Finding::id)
                .contains("approx-acked-noop", "acked-after-destroy");
    }

    @Test
    void aRunThatCheckedNothingHasNoVerdict() {
        Case needsAReload = Case.of("reload", Script.of("DEBUG RELOAD"));

        RunResult run = replay(new Defect() {}, needsAReload, false);

        assertThat(run.verdict()).isEqualTo(Verdict.NO_VERDICT);
        assertThat(run.untested()).containsExactly("reload: the model has none");
    }

    private static Case xlenCase(String headers) {
        return CaseReader.read("xlen.case", "xcheck-case: 1\n" + headers + "\n\n> XLEN s\n(integer) 0\n");
    }

    private static RunResult replay(Defect defect, Case stored, boolean strict) {
        Expectation expectation = new Expectation(strict, Optional.empty(), List.of());
        RunOptions options = new RunOptions(CheckScope.EVERYTHING, expectation, 1, Shard.WHOLE, Severity.WORDING);
        return Runs.on(PlantedTarget.with(defect), options, campaign -> campaign.replayAlone(stored));
    }
}
