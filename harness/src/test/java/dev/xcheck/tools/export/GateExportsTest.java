package dev.xcheck.tools.export;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.campaign.Budget;
import dev.xcheck.campaign.Runs;
import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Severity;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.ReleaseRanges;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.result.Finding;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.Shard;
import dev.xcheck.script.Script;
import dev.xcheck.script.Simulation;
import dev.xcheck.target.TestServers;
import dev.xcheck.text.Markdown;
import dev.xcheck.tools.export.ExportRig.Result;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each export of each finding of a gate fails on the server that showed it, and passes on one without the bug. The
 * gates are short; {@code -Dxcheck.exports.whole=true} asks for whole ones.
 */
@Tag("slow")
class GateExportsTest {
    private static final boolean WHOLE = Boolean.getBoolean("xcheck.exports.whole");
    private static final String KVROCKS = "kvrocks";
    private static final List<String> RELEASES =
            List.of("redis-8.2.3", "redis-8.8.0", "redis-8.6.2", "redis-7.4.7", "redis-7.0.15");

    /** Most of an export's time goes in waiting. */
    private static final int THREADS = 3;

    /** Kvrocks serves blocked readers in a random order, and reads memory that it has not set. */
    private static final int TRIES_ON_KVROCKS = 5;

    @TempDir
    Path folder;

    private final Queue<String> faults = new ConcurrentLinkedQueue<>();
    private final Map<String, Integer> passed = new ConcurrentSkipListMap<>();

    @ParameterizedTest
    @ValueSource(strings = {"redis-8.2.3", "redis-8.8.0"})
    void ofAStrictGate(String release) throws Exception {
        RunResult run = gate(TestServers.named(release), true);

        checkAll(run, release);

        assertThat(passed.get("sh fails"))
                .isGreaterThan(Math.max(20, recurring(run).size() * 9 / 10));
        assertThat(passed).containsKeys("sh passes", "junit passes", "tcl passes", "redis-cli fails");
    }

    @Test
    void ofAGateOnKvrocks() throws Exception {
        RunResult run = gate(TestServers.kvrocks(), false);

        checkAll(run, KVROCKS);

        assertThat(run.stats().commands()).isGreaterThan(run.stats().planned() * 9 / 10);
        assertThat(run.findings())
                .hasSizeGreaterThan(60)
                .anyMatch(finding -> finding.signature().check() == CheckKind.BLOCKING);
        for (String format : List.of("redis-cli", "sh", "junit", "tcl")) {
            assertThat(passed.get(format + " passes"))
                    .as(format)
                    .isGreaterThan(run.findings().size() * 3 / 4);
        }
    }

    private static RunResult gate(String target, boolean strict) {
        // Stored cases show most of Redis's defects, and generated scripts all of Kvrocks's.
        Budget budget = WHOLE ? Budget.GATE : new Budget(1, strict ? 8 : 24, Optional.empty());
        return Runs.on(
                TestServers.target(target), Runs.options(2, Shard.WHOLE, strict), campaign -> campaign.gate(budget));
    }

    /** A failure that did not come back for xcheck, as on a busy machine, need not for an export. */
    private static List<Finding> recurring(RunResult run) {
        return run.findings().stream()
                .filter(finding -> finding.status() != Finding.Status.FLAKY && finding.status() != Finding.Status.FIXED)
                .toList();
    }

    private void checkAll(RunResult run, String server) throws Exception {
        JunitExports.compile(
                run.findings().stream()
                        .map(finding -> Export.of(finding, run, ExportFormat.JUNIT))
                        .filter(ExportResult.Text.class::isInstance)
                        .map(Cases::text)
                        .toList(),
                folder);
        Queue<Finding> left = new ConcurrentLinkedQueue<>(recurring(run));
        Callable<Boolean> worker = () -> {
            try (Rigs rigs = new Rigs()) {
                for (Finding finding = left.poll(); finding != null; finding = left.poll()) {
                    check(finding, run, server, rigs);
                }
            }
            return true;
        };
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try {
            for (Future<Boolean> done : threads.invokeAll(Collections.nCopies(THREADS, worker))) {
                assertThat(done.get()).isTrue();
            }
        } finally {
            threads.shutdown();
        }
        System.out.println(run.findings().size() + " findings on " + server + ": " + passed);
        assertThat(faults).isEmpty();
    }

    private void check(Finding finding, RunResult run, String server, Rigs rigs) throws Exception {
        String report = Cases.text(Export.of(finding, run, ExportFormat.MARKDOWN));
        String actual =
                Markdown.fenced(String.join("\n", finding.evidence().actual().lines()));
        note(report.contains("## Actual behavior\n\n" + actual), "markdown has the value", finding, report);
        Optional<String> fixed = server.equals(KVROCKS) ? Optional.of("redis-8.2.3") : releaseWithout(finding, server);
        for (ExportFormat format : EnumSet.complementOf(EnumSet.of(ExportFormat.MARKDOWN))) {
            if (!(Export.of(finding, run, format) instanceof ExportResult.Text export)) {
                continue;
            }
            Trial trial = new Trial(finding, format, export.text(), report.contains("Do not post this in public"));
            Result failed = rigs.run(server, trial);
            for (int tries = 1; server.equals(KVROCKS) && failed.status() != 1 && tries < TRIES_ON_KVROCKS; tries++) {
                failed = rigs.run(server, trial);
            }
            note(failed.status() == 1, format + " fails", finding, failed);
            if (fixed.isPresent()) {
                Result result = rigs.run(fixed.get(), trial);
                note(result.status() == 0, format + " passes", finding, fixed.get() + ": " + result);
            }
        }
    }

    private void note(boolean holds, String what, Finding finding, Object seen) {
        if (holds) {
            passed.merge(what, 1, Integer::sum);
        } else {
            faults.add("%n%s: not so that %s%n%s%n%s".formatted(finding.id(), what, finding.script(), seen));
        }
    }

    /** An installed release that has the script's commands, and is not known for the bug. */
    private static Optional<String> releaseWithout(Finding finding, String faulty) {
        ReleaseRanges known = finding.asCase().known();
        return RELEASES.stream()
                .filter(name -> !known.ranges().isEmpty() && !known.contains(Profile.release(name)))
                .filter(name -> finding.script().keywords().allMatch(Profile.named(name)::knows))
                // Another defect can make a release pass on the very same commands.
                .filter(name -> finding.signature().check() != CheckKind.PROPAGATION
                        || !passedOn(finding, name).equals(passedOn(finding, faulty)))
                // Atomic migration and the statistics of a slot's memory came with Redis 8.4.
                .filter(name -> !finding.script().needsCluster() || name.equals("redis-8.6.2"))
                .findFirst();
    }

    private static List<List<Bytes>> passedOn(Finding finding, String release) {
        return Simulation.of(finding.script(), Profile.named(release))
                .outcomes()
                .get(finding.step())
                .propagated();
    }

    private record Trial(Finding finding, ExportFormat format, String export, boolean warnsOfSecurity) {
        /** Whether it leaves a server as it found it, but for keys that the next export deletes. */
        boolean canShareServer() {
            Script script = finding.script();
            return finding.severity() != Severity.CRASH
                    && !script.hasRoundTrip()
                    && !script.needsOwnConnections()
                    && script.settings().config().isEmpty()
                    && script.commands().noneMatch(command -> command.name().equals("CONFIG SET"));
        }

        Result runOn(ExportRig rig) throws Exception {
            if (format != ExportFormat.REDIS_CLI) {
                return rig.run(export, format);
            }
            String output = rig.cli(export);
            return new Result(new CliOutput(finding, output).showsBug() ? 1 : 0, output);
        }
    }

    /** The servers of one thread. */
    private final class Rigs implements AutoCloseable {
        private final Map<String, ExportRig> shared = new HashMap<>();

        Result run(String server, Trial trial) throws Exception {
            if (trial.canShareServer()) {
                if (!shared.containsKey(server)) {
                    shared.put(server, start(server));
                }
                return trial.runOn(requireNonNull(shared.get(server)));
            }
            try (ExportRig rig = start(server)) {
                Result result = trial.runOn(rig);
                if (result.status() == 1) {
                    boolean down = rig.endsWithin(Duration.ofSeconds(trial.warnsOfSecurity() ? 20 : 0));
                    note(
                            down == trial.warnsOfSecurity(),
                            "markdown warns only of a server that is down",
                            trial.finding(),
                            result);
                }
                return result;
            }
        }

        private ExportRig start(String server) throws Exception {
            return server.equals(KVROCKS) ? ExportRig.kvrocks(folder) : new ExportRig(server, folder);
        }

        @Override
        public void close() {
            shared.values().forEach(ExportRig::close);
        }
    }
}
