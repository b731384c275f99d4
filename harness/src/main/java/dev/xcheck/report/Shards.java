package dev.xcheck.report;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.xcheck.finding.Accounting;
import dev.xcheck.finding.Finding;
import dev.xcheck.finding.Finding.Origin;
import dev.xcheck.finding.Finding.Status;
import dev.xcheck.finding.Mode;
import dev.xcheck.finding.Pace;
import dev.xcheck.finding.Replayed;
import dev.xcheck.finding.Run;
import dev.xcheck.finding.Shard;
import dev.xcheck.finding.Tally;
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
    public static Run join(Map<Path, Run> byFolder) {
        Map<Integer, Path> folders = new TreeMap<>();
        Map.Entry<Path, Run> first = byFolder.entrySet().iterator().next();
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
        List<Run> runs = folders.values().stream().map(byFolder::get).toList();
        Run any = runs.get(0);
        return new Run(
                any.subject(),
                any.terms(),
                Shard.WHOLE,
                runs.stream().mapToDouble(Run::seconds).sum(),
                Tally.sum(runs.stream().map(Run::tally).toList()),
                runs.stream().map(Run::accounting).reduce(Accounting.NONE, Accounting::plus),
                Pace.sum(runs.stream().map(Run::pace).toList()),
                union(runs, Run::untested),
                union(runs, Run::notices),
                findings(runs),
                cases(runs),
                missing(folders.keySet(), any.shard().count()).or(() -> unfinished(runs)));
    }

    private static List<String> union(List<Run> runs, Function<Run, List<String>> lines) {
        return runs.stream()
                .map(lines)
                .flatMap(List::stream)
                .distinct()
                .sorted()
                .toList();
    }

    private static String describe(Run run) {
        Run.Terms terms = run.terms();
        // Fuzzing shards lose nothing by having seeds of their own.
        String seed = terms.mode() == Mode.FUZZ ? "" : " seed=" + terms.seed();
        return terms.mode() + " of " + run.subject()
                + run.subject().digest().map(digest -> " " + digest).orElse("") + " as "
                + run.subject().profile() + " in " + run.shard().count() + " shards, " + terms.scope() + " fail-on="
                + terms.failOn() + seed;
    }

    private static Optional<String> missing(Set<Integer> present, int count) {
        String missing = IntStream.range(0, count)
                .filter(index -> !present.contains(index))
                .mapToObj(index -> index + "/" + count)
                .collect(joining(", "));
        return missing.isEmpty() ? Optional.empty() : Optional.of("no report of shard " + missing);
    }

    private static Optional<String> unfinished(List<Run> runs) {
        return runs.stream()
                .flatMap(run -> run.cutShort().map(why -> "shard " + run.shard() + ": " + why).stream())
                .findFirst();
    }

    /** Every shard replays every case. */
    private static List<Replayed> cases(List<Run> runs) {
        return List.copyOf(runs.stream()
                .flatMap(run -> run.cases().stream())
                .collect(toMap(Replayed::id, one -> one, BinaryOperator.minBy(Replayed.WORST_FIRST), TreeMap::new))
                .values());
    }

    private static List<Finding> findings(List<Run> runs) {
        List<Finding> all = runs.stream()
                .flatMap(run -> run.findings().stream())
                .sorted(Comparator.comparing(Finding::provenance, Finding.Provenance.EARLIEST_FIRST)
                        .thenComparing(Finding.SIMPLEST_FIRST))
                .toList();
        // A gate stops shrinking a lead at its first new finding. One machine would never have seen the later ones.
        Map<String, Long> firstNew = all.stream()
                .filter(finding -> runs.get(0).terms().mode() == Mode.GATE && isNewlyGenerated(finding))
                .collect(toMap(
                        finding -> finding.provenance().lead(),
                        finding -> finding.provenance().index(),
                        Math::min));
        Set<String> seen = new HashSet<>();
        return all.stream()
                .filter(finding -> !isNewlyGenerated(finding)
                        || finding.provenance().index()
                                <= firstNew.getOrDefault(finding.provenance().lead(), Long.MAX_VALUE))
                .filter(finding -> seen.add(finding.slot()))
                .toList();
    }

    private static boolean isNewlyGenerated(Finding finding) {
        return finding.status() == Status.NEW && finding.provenance().origin() == Origin.GENERATED;
    }
}
