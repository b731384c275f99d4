package dev.xcheck.oracle;

import dev.xcheck.check.Mismatch;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Switch;
import dev.xcheck.script.Trace;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds the switches that have made a difference in a trace: with one of them the other way, the model would disagree.
 */
record ReachedSwitches(ProbedServer server, Trace trace, CheckedTrace asProbed) {
    /**
     * Tries them all at once, and halves only a set that makes a difference, since a long trace takes seconds to check.
     */
    Stream<Failure> among(List<Switch> switches) {
        Profile other = server.profile();
        for (Switch one : switches) {
            other = other.with(one, !other.has(one));
        }
        Profile flipped = other;
        Optional<Mismatch> shown = switches.isEmpty()
                ? Optional.empty()
                : Stream.concat(trace.beginnings(), Stream.of(trace))
                        .flatMap(part -> firstUnder(flipped, part).stream())
                        .findFirst();
        if (shown.isEmpty() || switches.size() == 1) {
            return shown.stream()
                    .map(mismatch -> new Failure(trace.script(), flipped, mismatch).blaming(switches.get(0)));
        }
        int half = switches.size() / 2;
        return Stream.concat(among(switches.subList(0, half)), among(switches.subList(half, switches.size())));
    }

    /** A field that only one server has in xcheck's own queries is nothing that the script sees. */
    private Optional<Mismatch> firstUnder(Profile profile, Trace part) {
        return new Checkers(server.scope().checks(), server.fidelity())
                .check(part, profile).mismatches().stream()
                        .filter(mismatch -> !(mismatch.signature().isOfShape()
                                        && !mismatch.evidence().query().isEmpty())
                                && mismatch.fault().isEmpty()
                                && !mismatch.signature().isLate())
                        .filter(mismatch -> asProbed.failures().stream()
                                .noneMatch(failure -> failure.signature().equals(mismatch.signature())))
                        .findFirst();
    }
}
