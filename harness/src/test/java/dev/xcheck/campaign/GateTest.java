package dev.xcheck.campaign;

import static dev.xcheck.campaign.Defects.ACK_COUNTS_REPEATS;
import static dev.xcheck.campaign.Defects.ACK_OF_TWO_COUNTS_THREE;
import static dev.xcheck.campaign.Defects.CRASH_ON_DELETING_A_BUSY_CONSUMER;
import static dev.xcheck.campaign.Defects.DELREF_KEEPS_RECORDS;
import static dev.xcheck.campaign.Runs.bugs;
import static dev.xcheck.campaign.Runs.gate;
import static dev.xcheck.campaign.Runs.options;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.cases.Baseline;
import dev.xcheck.cases.Case;
import dev.xcheck.cases.Case.Header;
import dev.xcheck.cases.CaseFiles;
import dev.xcheck.cases.CaseWriter;
import dev.xcheck.check.Severity;
import dev.xcheck.io.AtomicFiles;
import dev.xcheck.report.folder.OutFolder;
import dev.xcheck.report.matrix.Shards;
import dev.xcheck.result.Finding;
import dev.xcheck.result.Finding.Status;
import dev.xcheck.result.RunListener;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.Shard;
import dev.xcheck.result.Verdict;
import dev.xcheck.target.Target;
import dev.xcheck.target.Workers;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GateTest {
    private static final Target FAULTY = PlantedTarget.with(ACK_COUNTS_REPEATS, DELREF_KEEPS_RECORDS);

    private static final RunResult OF_FAULTY = gate(FAULTY, options());

    @TempDir
    Path folder;

    @Test
    void passesAServerWithNothingNew() {
        RunResult run = gate(PlantedTarget.with(), options());

        assertThat(run.verdict()).isEqualTo(Verdict.PASS);
        assertThat(run.stats().completed()).isEqualTo(run.stats().scripts()).isGreaterThan(Runs.SMALL.scripts());
        assertThat(run.untested()).anyMatch(line -> line.matches(".*replica.*: the model has none"));
    }

    @Test
    void reportsEachBugOnceAsItsMinimum() {
        assertThat(bugs(OF_FAULTY, Status.NEW))
                .extracting(finding -> String.join("; ", finding.script().lines()))
                .containsExactly(
                        "XADD s 1-0 f v; XGROUP CREATE s g 0; XREADGROUP GROUP g c STREAMS s >; XDELEX s DELREF IDS 1 1-0",
                        "XADD s 1-0 f v; XGROUP CREATE s g 0; XREADGROUP GROUP g c STREAMS s >; XACK s g 1-0 1-0");
    }

    @Test
    void doesNotDependOnTheNumberOfWorkers() {
        RunResult one = gate(FAULTY, options(1, Shard.WHOLE, false));
        assertThat(describe(OF_FAULTY)).isEqualTo(describe(one));
        assertThat(OF_FAULTY.stats()).isEqualTo(one.stats());
    }

    @Test
    void joinsShardsIntoTheResultOfOneMachine() {
        Map<Path, RunResult> shards = new LinkedHashMap<>();
        for (int index = 0; index < 4; index++) {
            OutFolder out = new OutFolder(folder.resolve("shard-" + index));
            out.write(gate(FAULTY, options(2, new Shard(index, 4), false)));
            shards.put(out.root(), out.read().orElseThrow());
        }

        assertThat(describe(Shards.join(shards))).isEqualTo(describe(OF_FAULTY));
        assertThat(Shards.join(shards).stats().commands())
                .isEqualTo(OF_FAULTY.stats().commands());
    }

    @Test
    void hasNoVerdictWithoutEveryShard() {
        RunResult joined = Shards.join(Map.of(folder, gate(PlantedTarget.with(), options(2, new Shard(1, 3), false))));

        assertThat(joined.verdict()).isEqualTo(Verdict.NO_VERDICT);
        assertThat(joined.doubt()).hasValue("no report of shard 0/3, 2/3");
    }

    @Test
    void aBaselineExcusesItsOwnBugAndNoOtherWithTheSameSignature() {
        Target first = PlantedTarget.with(ACK_COUNTS_REPEATS);
        assertThat(gate(first, options()).verdict()).isEqualTo(Verdict.FAIL);

        assertThat(update(first).verdict()).isEqualTo(Verdict.PASS);
        assertThat(gateWithBaseline(first).verdict()).isEqualTo(Verdict.PASS);

        RunResult both = gateWithBaseline(PlantedTarget.with(ACK_OF_TWO_COUNTS_THREE, ACK_COUNTS_REPEATS));
        assertThat(bugs(both, Status.NEW))
                .singleElement()
                .satisfies(second -> assertThat(second.script().lines()).endsWith("XACK s g 1-0 2-0"));

        RunResult mended = gateWithBaseline(PlantedTarget.with());
        assertThat(mended.verdict()).isEqualTo(Verdict.PASS);
        assertThat(bugs(mended, Status.FIXED)).extracting(Finding::title).anyMatch(title -> title.startsWith("XACK "));
    }

    @Test
    void updatingKeepsReasonsAndRemovesOnlyWhatPassed() {
        update(PlantedTarget.with(ACK_COUNTS_REPEATS, CRASH_ON_DELETING_A_BUSY_CONSUMER));
        for (Case accepted : CaseFiles.under(folder)) {
            AtomicFiles.write(Path.of(accepted.source()), CaseWriter.write(accepted.with(Header.REASON, "ticket 7")));
        }
        AtomicFiles.write(folder.resolve("elsewhere.case"), "xcheck-case: 1\ncheck: replica\n\n> XLEN s\n");

        update(PlantedTarget.with(CRASH_ON_DELETING_A_BUSY_CONSUMER));

        assertThat(CaseFiles.under(folder))
                .extracting(kept -> kept.check().orElseThrow() + " "
                        + kept.header(Header.REASON).orElse("-"))
                .containsExactly("crash ticket 7", "replica -");
    }

    @Test
    void failOnLetsMilderFindingsPass() {
        RunOptions usual = options();
        RunOptions dataOnly = new RunOptions(usual.scope(), usual.expectation(), 2, Shard.WHOLE, Severity.DATA);

        assertThat(gate(PlantedTarget.with(ACK_COUNTS_REPEATS), dataOnly).verdict())
                .isEqualTo(Verdict.PASS);
        assertThat(gate(PlantedTarget.with(DELREF_KEEPS_RECORDS), dataOnly).verdict())
                .isEqualTo(Verdict.FAIL);
    }

    private RunResult update(Target target) {
        Baseline baseline = Baseline.openOrEmpty(folder);
        try (Workers workers = new Workers(target, 2)) {
            RunResult run = BaselineUpdate.run(workers, options(), Runs.SMALL, baseline, RunListener.SILENT);
            baseline.save();
            return run;
        }
    }

    private RunResult gateWithBaseline(Target target) {
        return gate(target, options().withBaseline(Baseline.open(folder)));
    }

    private static List<String> describe(RunResult run) {
        return run.bugs().stream()
                .flatMap(bug -> bug.members().stream())
                .map(finding -> finding.status() + " " + finding.id() + " " + finding.script())
                .toList();
    }
}
