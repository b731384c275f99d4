package dev.xcheck.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.campaign.PlantedTarget.Defect;
import dev.xcheck.cases.Baseline;
import dev.xcheck.io.AtomicFiles;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.result.Finding;
import dev.xcheck.result.Finding.Status;
import dev.xcheck.result.RunListener;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.Verdict;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.Role;
import dev.xcheck.target.Target;
import dev.xcheck.target.Workers;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongPredicate;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a baseline excuses, what it must not, and what it locks in. */
@Tag("slow")
class BaselineTest {
    @TempDir
    Path folder;

    @Test
    void aSecondCounterThatGoesWrongAtTheSameStepIsNew() {
        accept(PlantedTarget.with(raising("entries-added")));

        assertThat(gate(PlantedTarget.with(raising("entries-added"))).verdict()).isEqualTo(Verdict.PASS);
        assertThat(newFields(gate(PlantedTarget.with(raising("entries-added"), raising("radix-tree-nodes")))))
                .containsOnly("radix-tree-nodes");
    }

    @Test
    void theSameBugWithSmallerNumbersIsNew() {
        accept(PlantedTarget.with(emptyRangeFromCount(3)));

        assertThat(gate(PlantedTarget.with(emptyRangeFromCount(3))).verdict()).isEqualTo(Verdict.PASS);
        assertThat(gate(PlantedTarget.with(emptyRangeFromCount(2))).verdict()).isEqualTo(Verdict.FAIL);
    }

    @Test
    void anAssertionThatNowFiresInASimplerScriptIsNew() {
        accept(PlantedTarget.with(Defects.CRASH_ON_DELETING_A_BUSY_CONSUMER));
        Defect always = new Defect() {
            @Override
            public Optional<String> crash(Step.Command command, Reply right) {
                return Optional.of("assertion failed: owner != NULL")
                        .filter(any -> command.name().equals("XGROUP DELCONSUMER") && right instanceof Reply.Int);
            }
        };

        assertThat(gate(PlantedTarget.with(always)).verdict()).isEqualTo(Verdict.FAIL);
    }

    @Test
    void aMissingSubcommandExcusesNoOther() {
        accept(PlantedTarget.with(lacking("XINFO HELP")));

        assertThat(Runs.bugs(gate(PlantedTarget.with(lacking("XINFO HELP"), lacking("XGROUP HELP"))), Status.NEW))
                .extracting(Finding::id)
                .containsExactly("unsupported-xgroup-help");
    }

    @Test
    void aCaseDoesNotExcuseAMissingFeatureByItsNameAlone() {
        AtomicFiles.write(folder.resolve("xnack.case"), "xcheck-case: 1\n\n> XLEN s\n");

        assertThat(Runs.bugs(
                        gate(PlantedTarget.posingAs(
                                Profile.named("redis-8.8.0").withoutDefects().with(Feature.XNACK, false))),
                        Status.NEW))
                .extracting(Finding::id)
                .containsExactly("xnack");
    }

    @Test
    void fuzzingGoesOnShrinkingACrashThatItHasSeenExcused() {
        AtomicInteger crashes = new AtomicInteger();
        accept(PlantedTarget.with(crashOnDeletingConsumer(released -> released > 0)));
        Target spreading = PlantedTarget.with(crashOnDeletingConsumer(
                released -> released > 0 ? crashes.incrementAndGet() > 0 : crashes.get() > 400));

        RunResult run = Runs.on(
                spreading,
                Runs.options().withBaseline(Baseline.open(folder)),
                campaign -> campaign.fuzz(new Budget(7, 2_000, Optional.empty())));

        assertThat(run.differences().known()).isGreaterThan(3);
        assertThat(run.verdict()).isEqualTo(Verdict.FAIL);
    }

    @Test
    void aDefectThatWasFixedFailsTheGateWhenItComesBack() {
        Profile mended = Profile.named("redis-8.8.0").withoutDefects();
        Target regressed = PlantedTarget.posingAs(mended.with(Quirk.LASTID_STALE_LAG, true));
        assertThat(gate(regressed).verdict()).isEqualTo(Verdict.PASS);

        accept(PlantedTarget.with());

        assertThat(Runs.bugs(gate(regressed), Status.NEW))
                .extracting(Finding::id)
                .containsExactly("lastid-stale-lag");
        accept(regressed);
        assertThat(gate(regressed).verdict()).isEqualTo(Verdict.PASS);
    }

    @Test
    void aCheckThatCanNoLongerRunFailsTheGate() {
        AtomicFiles.write(folder.resolve("baseline.lock"), "\uFEFFran: replica\r\nran: reply\r\n");

        RunResult run = gate(PlantedTarget.with());

        assertThat(run.verdict()).isEqualTo(Verdict.FAIL);
        assertThat(run.differences().lost()).singleElement().asString().startsWith("replica ran when");
        accept(PlantedTarget.with());
        assertThat(gate(PlantedTarget.with()).verdict()).isEqualTo(Verdict.PASS);
    }

    private void accept(Target target) {
        Baseline baseline = Baseline.openOrEmpty(folder);
        try (Workers workers = new Workers(target, 2)) {
            RunResult run = BaselineUpdate.run(workers, Runs.options(), Runs.SMALL, baseline, RunListener.SILENT);
            assertThat(run.verdict()).isEqualTo(Verdict.PASS);
        }
        baseline.save();
    }

    private RunResult gate(Target target) {
        return Runs.gate(target, Runs.options().withBaseline(Baseline.open(folder)));
    }

    private static List<String> newFields(RunResult run) {
        return run.findings().stream()
                .filter(finding -> finding.status() == Status.NEW)
                .map(finding -> finding.signature().field())
                .toList();
    }

    private static Defect raising(String field) {
        return Defects.misreporting(
                "XINFO STREAM",
                right -> Defects.changing(
                        right, field, value -> value.equals(new Reply.Int(2)) ? new Reply.Int(3) : value));
    }

    private static Defect lacking(String command) {
        return Defects.misreporting(command, right -> new Reply.Failure(Bytes.of("ERR unknown subcommand 'HELP'")));
    }

    private static Defect emptyRangeFromCount(long least) {
        return new Defect() {
            @Override
            public Reply misreport(Step.Command command, Reply right) {
                boolean counted = command.words(Role.NUMBER).stream()
                        .anyMatch(count -> count.integer().orElse(0) >= least);
                return command.name().equals("XRANGE")
                                && counted
                                && !right.items().isEmpty()
                        ? Reply.Array.of()
                        : right;
            }
        };
    }

    private static Defect crashOnDeletingConsumer(LongPredicate when) {
        return new Defect() {
            @Override
            public Optional<String> crash(Step.Command command, Reply right) {
                return Optional.of("killed by signal 11")
                        .filter(any -> command.name().equals("XGROUP DELCONSUMER")
                                && right instanceof Reply.Int released
                                && when.test(released.value()));
            }
        };
    }
}
