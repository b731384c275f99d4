package dev.xcheck.mutation;

import dev.xcheck.text.EnumNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.pitest.mutationtest.DetectionStatus;

/**
 * {@code MutationScore OUT [CLASS...]}: measures the recordings against the whole model, or against some of its
 * classes. Exits 1 if a survivor has no reason on file, or if the whole model misses a target.
 */
public final class MutationScore {
    private static final double LEAST_KILLED = 95;
    private static final double LEAST_TAKEN = 97;

    private MutationScore() {}

    public static void main(String[] args) throws Exception {
        Path out = Files.createDirectories(Path.of(args[0]));
        List<String> only = List.of(args).subList(1, args.length);

        Branches branches = Branches.measure(Files.createTempDirectory(out, "instrumented"));
        Files.write(out.resolve("missed-branches.txt"), branches.missedAt());
        double taken = share("branches taken", branches.taken(), branches.all());

        List<MutantResult> mutants = MutantResult.test(
                ModelClasses.names().stream()
                        .filter(name -> only.isEmpty() || only.contains(ModelClasses.simpleName(name)))
                        .toList(),
                out);
        double killed = summarise(mutants, out);

        boolean explained = areExplained(mutants, only.isEmpty());
        if (only.isEmpty()) {
            sampleGates(mutants, out);
        }
        System.exit(explained && (!only.isEmpty() || (killed >= LEAST_KILLED && taken >= LEAST_TAKEN)) ? 0 : 1);
    }

    private static void sampleGates(List<MutantResult> mutants, Path out) throws IOException, InterruptedException {
        Map<MutantResult, GateSample.Ending> endings = GateSample.endings(mutants, out);
        for (GateSample.Ending ending : GateSample.Ending.values()) {
            share("the gate " + EnumNames.of(ending), Collections.frequency(endings.values(), ending), endings.size());
        }
        endings.forEach((mutant, ending) -> {
            if (ending == GateSample.Ending.PASSES && mutant.isKilled()) {
                System.out.println("killed by a recording, and not by the gate: " + mutant.name());
            }
        });
    }

    private static double summarise(List<MutantResult> mutants, Path out) throws IOException {
        List<MutantResult> killed =
                mutants.stream().filter(MutantResult::isKilled).toList();
        double share = share("mutants killed", killed.size(), mutants.size());
        for (int scripts : List.of(10, 100, 1_000)) {
            share(
                    "  within " + scripts + " scripts",
                    killed.stream()
                            .filter(mutant -> mutant.killedAt().orElse(scripts) < scripts)
                            .count(),
                    mutants.size());
        }
        share(
                "  by never ending",
                killed.stream()
                        .filter(mutant -> mutant.status() != DetectionStatus.KILLED)
                        .count(),
                mutants.size());
        Files.write(
                out.resolve("killed.txt"),
                killed.stream()
                        .sorted(Comparator.comparing(MutantResult::killer).reversed())
                        .map(mutant ->
                                mutant.killer().replace(Recording.class.getName() + ".", "") + " " + mutant.name())
                        .toList());
        return share;
    }

    private static boolean areExplained(List<MutantResult> mutants, boolean whole) throws IOException {
        List<String> listed = new ArrayList<>(Survivors.listed());
        boolean explained = true;
        for (MutantResult mutant : mutants) {
            if (!mutant.isKilled() && !listed.remove(mutant.name())) {
                System.out.println("survived, with no reason in " + Survivors.FILE + ": " + mutant.name());
                explained = false;
            }
        }
        if (whole) {
            listed.forEach(name -> System.out.println("listed, but did not survive: " + name));
        }
        return explained;
    }

    private static double share(String what, long part, int all) {
        double percent = 100.0 * part / all;
        System.out.printf("%-22s %,6d of %,d  %5.1f%%%n", what, part, all, percent);
        return percent;
    }
}
