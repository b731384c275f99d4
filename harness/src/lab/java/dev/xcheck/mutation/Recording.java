package dev.xcheck.mutation;

import static java.util.function.Predicate.not;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.Corpus;
import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Signature;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Trigger;
import dev.xcheck.oracle.ExpectedBehaviour;
import dev.xcheck.oracle.Failure;
import dev.xcheck.oracle.QuirkAttribution;
import dev.xcheck.script.Trace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What one server answered to a few scripts, on which its gate passes. One recording is one test.
 *
 * @param held the server's behaviour as its probes have shown it
 * @param excused for each trigger that is known on this release, the signatures that it excuses
 */
record Recording(ExpectedBehaviour expected, Profile held, Map<Trigger, Set<Signature>> excused, List<Trace> traces) {
    /** The system property that names the folder of recordings. */
    static final String FOLDER = "xcheck.recordings";

    /** In the name of a recording, in place of the index of its first script. */
    static final String OF_CASES = "cases";

    private static final Set<CheckKind> WITH_MODEL =
            EnumSet.complementOf(EnumSet.of(CheckKind.INVARIANT, CheckKind.CRASH, CheckKind.HANG));

    /** Cuts each trace before its first failure that only shrinking could name, so that any new one is a mutant's. */
    static Recording of(ExpectedBehaviour expected, Profile held, List<Trace> traces) {
        Map<Trigger, Set<Signature>> excused = new EnumMap<>(Trigger.class);
        for (Case stored : Corpus.bundled()) {
            stored.trigger()
                    .filter(trigger -> stored.known().contains(expected.release()))
                    .ifPresent(trigger -> excused.computeIfAbsent(trigger, unseen -> new HashSet<>())
                            .addAll(stored.signatures()));
        }
        Recording empty = new Recording(expected, held, excused, List.of());
        return new Recording(
                expected, held, excused, traces.stream().map(empty::cut).toList());
    }

    private Trace cut(Trace trace) {
        OptionalInt first = newFailures(trace)
                .mapToInt(failure -> failure.mismatch().step())
                .min();
        if (first.isEmpty()) {
            return trace;
        }
        int sound = Math.min(first.getAsInt(), trace.exchanges().size());
        List<Trace.Copy> copies = trace.copies().stream()
                .filter(copy -> copy.step() < sound && trace.fault().isEmpty())
                .toList();
        return new Trace(trace.script(), trace.exchanges().subList(0, sound), copies, Optional.empty());
    }

    /** In order of their names, which is that of their scripts. */
    static List<Path> files() {
        try (Stream<Path> files = Files.list(Path.of(System.getProperty(FOLDER)))) {
            return files.sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Recording read(Path file) {
        return (Recording) DataFile.read(file);
    }

    /** Whether the model, as it is loaded now, gives the server's answers or explains them by a known defect. */
    boolean agreesWithModel() {
        return traces.stream().allMatch(trace -> newFailures(trace).findAny().isEmpty());
    }

    private Stream<Failure> newFailures(Trace trace) {
        return new QuirkAttribution(WITH_MODEL, expected)
                .check(trace, held).failures().stream().filter(not(this::isKnown));
    }

    private boolean isKnown(Failure failure) {
        return failure.cause()
                .map(expected.profile()::has)
                .orElseGet(() -> failure.triggers().stream()
                        .anyMatch(trigger ->
                                excused.getOrDefault(trigger, Set.of()).contains(failure.signature())));
    }
}
