package dev.xcheck.campaign;

import static java.util.stream.Collectors.toSet;

import dev.xcheck.cases.BaselineLock;
import dev.xcheck.cases.Case;
import dev.xcheck.check.CheckKind;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.oracle.Oracle;
import dev.xcheck.result.CaseResult;
import dev.xcheck.result.Finding.Status;
import dev.xcheck.result.RunResult;
import dev.xcheck.script.Capability;
import dev.xcheck.text.EnumNames;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** Computes a {@link BaselineLock} from a run, and finds what a server could do then and cannot now. */
final class BaselineLocking {
    private BaselineLocking() {}

    /** The lock to store after a gate that has passed. Entries for what this run did not try are kept. */
    static BaselineLock after(RunResult run, Oracle oracle, List<Case> corpus, BaselineLock earlier) {
        Set<String> defects = corpus.stream()
                .filter(stored -> !stored.known().ranges().isEmpty())
                .map(Case::id)
                .collect(toSet());
        SortedSet<String> passed = new TreeSet<>(earlier.passed());
        if (oracle.heldToItsRelease().isPresent()) {
            run.cases().stream()
                    .filter(replayed -> replayed.result() == CaseResult.Result.PASSED)
                    .forEach(replayed -> passed.add(replayed.id()));
            run.findings().stream()
                    .filter(finding -> finding.status() == Status.FIXED)
                    .forEach(fixed -> passed.add(fixed.id()));
        }
        run.findings().stream()
                .filter(finding -> finding.status() != Status.FIXED)
                .forEach(failing -> passed.remove(failing.id()));
        passed.retainAll(defects);
        SortedSet<String> ran = new TreeSet<>(earlier.ran());
        tried(oracle).forEach((name, obstacle) -> {
            if (obstacle.isEmpty()) {
                ran.add(name);
            } else {
                ran.remove(name);
            }
        });
        return new BaselineLock(passed, ran);
    }

    /** What ran when the baseline was written and cannot now, each with the reason. */
    static List<String> lost(Oracle oracle, BaselineLock lock) {
        Map<String, Optional<String>> tried = tried(oracle);
        return lock.ran().stream()
                .flatMap(name -> tried
                        .getOrDefault(name, Optional.empty())
                        .map(why -> name + " ran when the baseline was written, and cannot now: " + why)
                        .stream())
                .toList();
    }

    /** Each capability, chosen check and feature by name, with the reason if it cannot be used. */
    private static Map<String, Optional<String>> tried(Oracle oracle) {
        Map<String, Optional<String>> tried = new HashMap<>();
        Map<Capability, String> missing = oracle.workers().missing();
        // Whether a server can defragment depends on its allocator, and one baseline serves builds with several. How
        // soon it serves a reader is a measurement.
        for (Capability capability : EnumSet.complementOf(EnumSet.of(Capability.DEFRAG, Capability.PROMPT_READS))) {
            tried.put(EnumNames.of(capability), Optional.ofNullable(missing.get(capability)));
        }
        for (CheckKind check : CheckKind.values()) {
            if (!oracle.scope().checks().contains(check) || check == CheckKind.UPGRADE) {
                tried.remove(check.toString());
            } else {
                tried.putIfAbsent(
                        check.toString(),
                        Optional.of("the server does not allow it").filter(why -> !oracle.runs(check)));
            }
        }
        for (Feature feature : Feature.values()) {
            tried.put(
                    feature.id(),
                    Optional.of("the server lacks it")
                            .filter(why -> !oracle.target().profile().has(feature)));
        }
        return tried;
    }
}
