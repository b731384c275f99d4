package dev.xcheck.mutation;

import dev.xcheck.campaign.Budget;
import dev.xcheck.campaign.Runs;
import dev.xcheck.planted.Gates;
import dev.xcheck.result.Finding;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.Verdict;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;

/**
 * Runs the whole gate against a real server for a sample of mutants. A recording only shows that model and server
 * differ, and the gate might yet tolerate that, or take it for a known defect.
 */
public final class GateSample {
    /** In the output folder: for each release, a file with its target and then its flags, one a line. */
    static final String SERVERS = "servers";

    private static final String USUAL_RELEASE = "redis-8.2.3";
    private static final int SIZE = Integer.getInteger("xcheck.sample", 60);
    private static final long SEED = 1;
    private static final int FAILED = 10;
    private static final int LONGEST_GATE_MINUTES = 3;

    /** How a gate ends. A mutant that throws can end xcheck itself, which gives no verdict. */
    enum Ending {
        FAILS,
        PASSES,
        BREAKS
    }

    private GateSample() {}

    /** Mutants drawn from all, survivors included, each with how its gate ends. */
    static Map<MutantResult, Ending> endings(List<MutantResult> mutants, Path out)
            throws IOException, InterruptedException {
        List<MutantResult> shuffled = new ArrayList<>(mutants);
        shuffled.sort(Comparator.comparing(MutantResult::name));
        Collections.shuffle(shuffled, new Random(SEED));
        Map<MutantResult, Ending> endings = new LinkedHashMap<>();
        for (MutantResult mutant : shuffled.subList(0, Math.min(SIZE, shuffled.size()))) {
            endings.put(mutant, mutant.isKilled() ? runGate(mutant, out) : Ending.PASSES);
        }
        return endings;
    }

    private static Ending runGate(MutantResult mutant, Path out) throws IOException, InterruptedException {
        Path classes = Files.createTempDirectory(out, "mutant");
        Path file = classes.resolve(mutant.type().replace('.', '/') + ".class");
        Files.createDirectories(file.getParent());
        Files.write(file, mutant.code().get());
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@harness/jvm.options",
                "-cp",
                classes + File.pathSeparator + System.getProperty("java.class.path"),
                GateSample.class.getName()));
        command.addAll(Files.readAllLines(
                out.resolve(SERVERS).resolve(mutant.killedOn().orElse(USUAL_RELEASE))));
        Process gate = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(classes.resolve("log").toFile())
                .start();
        try {
            int status = gate.waitFor(LONGEST_GATE_MINUTES, TimeUnit.MINUTES) ? gate.exitValue() : -1;
            return status == FAILED ? Ending.FAILS : status == 0 ? Ending.PASSES : Ending.BREAKS;
        } finally {
            gate.destroy();
        }
    }

    /** {@code GateSample TARGET [FLAG...]} runs one gate, up to its first new finding. */
    public static void main(String[] args) {
        RunResult run = Gates.untilNewFinding(Recorder.target(List.of(args)), Runs.options(), Budget.GATE);
        System.out.println(run.verdict() + " " + run.cutShort().orElse(""));
        boolean found = run.findings().stream().anyMatch(finding -> finding.status() == Finding.Status.NEW);
        System.exit(found ? FAILED : run.verdict() == Verdict.PASS ? 0 : 1);
    }
}
