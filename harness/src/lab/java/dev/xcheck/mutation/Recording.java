package dev.xcheck.mutation;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Fidelity;
import dev.xcheck.check.Mismatch;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.oracle.Checkers;
import dev.xcheck.script.Trace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What one server answered to a few scripts, as far as the model agrees with it. One recording is one test. */
record Recording(Profile profile, Fidelity fidelity, List<Trace> traces) {
    /** The system property that names the folder of recordings. */
    static final String FOLDER = "xcheck.recordings";

    /** In the name of a recording, in place of the index of its first script. */
    static final String OF_CASES = "cases";

    private static final Set<CheckKind> WITH_MODEL =
            EnumSet.complementOf(EnumSet.of(CheckKind.INVARIANT, CheckKind.CRASH, CheckKind.HANG));

    /** Cuts each trace before the server's first defect, so that any mismatch is a mutant's. */
    static Recording of(Profile profile, Fidelity fidelity, List<Trace> traces) {
        Checkers checkers = new Checkers(WITH_MODEL, fidelity);
        return new Recording(
                profile,
                fidelity,
                traces.stream().map(trace -> cut(trace, checkers, profile)).toList());
    }

    private static Trace cut(Trace trace, Checkers checkers, Profile profile) {
        int sound = checkers.check(trace, profile).mismatches().stream()
                .mapToInt(Mismatch::step)
                .min()
                .orElse(trace.exchanges().size());
        List<Trace.Copy> copies = trace.copies().stream()
                .filter(copy -> copy.step() < sound && trace.fault().isEmpty())
                .toList();
        return sound == trace.exchanges().size() && trace.fault().isEmpty()
                ? trace
                : new Trace(trace.script(), trace.exchanges().subList(0, sound), copies, Optional.empty());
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

    /** Whether the model, as it is loaded now, gives the server's answers. */
    boolean agreesWithModel() {
        Checkers checkers = new Checkers(WITH_MODEL, fidelity);
        return traces.stream()
                .allMatch(trace -> checkers.check(trace, profile).mismatches().isEmpty());
    }
}
