package dev.xcheck.report.matrix;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.xcheck.result.CaseResult;
import dev.xcheck.result.DifferenceCounts;
import dev.xcheck.result.Finding;
import dev.xcheck.result.Finding.Origin;
import dev.xcheck.result.Finding.Status;
import dev.xcheck.result.ProgressSamples;
import dev.xcheck.result.RunMode;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.RunStats;
import dev.xcheck.result.Shard;
import dev.xcheck.script.BadInputException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Joins the shards of a run into the result that one machine would have had. */
public final class Shards {
    private Shards() {}

    /** Joins the runs, which are given by the folder that each was read from. There must be at least one. */
    public static RunResult join(Map<Path, RunResult> byFolder) {
        Map<Integer, Path> folders = new TreeMap<>();
        Map.Entry<Path, RunResult> first = byFolder.entrySet().iterator().next();
        byFolder.forEach((folder, run) -> {
            if (!describe(run).equals(describe(first.getValue()))) {
                throw new BadInputException("these are not shards of one run:\n  " + first.getKey() + ": "
                        + describe(first.getValue()) + "\n  " + folder + ": " + describe(run));
            }
            Path twin = folders.put(run.shard().index(), folder);
            if (twin != null) {
                throw new BadInputException(twin + " and " + folder + " are both shard " + run.shard());
            }
        });
        List<RunResult> runs = folders.values().stream().map(byFolder::get).toList();
        RunResult any = runs.get(0);
        return new RunResult(
                any.server(),
                any.terms(),
                Shard.WHOLE,
                runs.stream().mapToDouble(RunResult::seconds).sum(),
                RunStats.sum(runs.stream().map(RunResult::stats).toList()),
                runs.stream().map(RunResult::differences).reduce(DifferenceCounts.NONE, DifferenceCounts::plus),
                ProgressSamples.sum(runs.stream().map(RunResult::progress).toList()),
                union(runs, RunResult::untested),
                union(runs, RunResult::notices),
                findings(runs),
                cases(runs),
                missing(folders.keySet(), any.shard().count()).or(() -> unfinished(runs)),
                false);
    }

    private static List<String> union(List<RunResult> runs, Function<RunResult, List<String>> lines) {
        return runs.stream()
                .map(lines)
                .flatMap(List::stream)
                .distinct()
                .sorted()
                .toList();
    }

    private static String describe(RunResult run) {
        RunResult.Terms terms = run.terms();
        // Fuzzing shards lose nothing by having seeds of their own.
        String seed = terms.mode() == RunMode.FUZZ ? "" : " seed=" + terms.seed();
        return terms.mode() + " of " + run.server()
                + run.server().digest().map(digest -> " " + digest).orElse("") + " as "
                + run.server().profile() + " in " + run.shard().count() + " shards, " + terms.scope() + " fail-on="
                + terms.failOn() + seed;
    }

    private static Optional<String> missing(Set<Integer> present, int count) {
        String missing = IntStream.range(0, count)
                .filter(index -> !present.contains(index))
                .mapToObj(index -> index + "/" + count)
                .collect(joining(", "));
        return missing.isEmpty() ? Optional.empty() : Optional.of("no report of shard " + missing);
    }

    private static Optional<String> unfinished(List<RunResult> runs) {
        return runs.stream()
                .flatMap(run -> run.cutShort().map(why -> "shard " + run.shard() + ": " + why).stream())
                .findFirst();
    }

    /** Every shard replays every case. */
    private static List<CaseResult> cases(List<RunResult> runs) {
        return List.copyOf(runs.stream()
                .flatMap(run -> run.cases().stream())
                .collect(toMap(CaseResult::id, one -> one, BinaryOperator.minBy(CaseResult.WORST_FIRST), TreeMap::new))
                .values());
    }

    private static List<Finding> findings(List<RunResult> runs) {
        if (runs.size() == 1) {
            return runs.get(0).findings();
        }
        List<Finding> all = runs.stream()
                .flatMap(run -> run.findings().stream())
                .sorted(Comparator.comparing(Finding::provenance, Finding.Provenance.EARLIEST_FIRST)
                        .thenComparing(Finding.SIMPLEST_FIRST))
                .toList();
        // A gate stops shrinking a dedup key at its first new finding, so one machine would not have the later ones.
        Map<String, Long> firstNew = all.stream()
                .filter(finding -> runs.get(0).terms().mode() == RunMode.GATE && isNewlyGenerated(finding))
                .collect(toMap(
                        finding -> finding.provenance().dedupKey(),
                        finding -> finding.provenance().index(),
                        Math::min));
        Set<String> seen = new HashSet<>();
        return all.stream()
                .filter(finding -> !isNewlyGenerated(finding)
                        || finding.provenance().index()
                                <= firstNew.getOrDefault(finding.provenance().dedupKey(), Long.MAX_VALUE))
                .filter(finding -> seen.add(finding.slot()))
                .toList();
    }

    private static boolean isNewlyGenerated(Finding finding) {
        return finding.status() == Status.NEW && finding.provenance().origin() == Origin.GENERATED;
    }
}
