package dev.xcheck.oracle;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Severity;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Switch;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Trace;
import dev.xcheck.target.ServerPool;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Finds which features another implementation has. Its variations and defects are not probed: it would match one of
 * Redis's by chance, and then be held to what no release does.
 */
final class FeatureProbes {
    private FeatureProbes() {}

    static SwitchProbes ask(ServerPool pool, ExpectedBehaviour behaviour, Set<CheckKind> checks) {
        QuirkAttribution thorough = new QuirkAttribution(EnumSet.allOf(CheckKind.class), behaviour);
        Profile profile = behaviour.profile();
        Set<Switch> decided = new HashSet<>();
        List<Failure> departures = new ArrayList<>();
        List<Failure> faults = new ArrayList<>();
        for (Feature feature : Feature.values()) {
            Optional<Trace> trace = SwitchProbes.script(feature, roundTrip -> false)
                    .filter(script -> pool.adapter().obstacle(script).isEmpty())
                    .flatMap(pool::run);
            if (trace.isPresent()) {
                CheckedTrace withIt = thorough.check(trace.get(), profile.with(feature, true));
                boolean works = works(trace.get(), withIt.failures());
                if (!works && profile.has(feature)) {
                    SwitchProbes.blame(feature, withIt).ifPresent(departures::add);
                }
                withIt.failures().stream()
                        .filter(failure -> failure.isFault() && checks.contains(failure.check()))
                        .forEach(faults::add);
                profile = profile.with(feature, works);
                decided.add(feature);
            }
        }
        return new SwitchProbes(profile, decided, departures, faults, List.of(), List.of(), Set.of());
    }

    /** A server may refuse an option that it lacks or ignore it, so every step must have its effect. */
    private static boolean works(Trace trace, List<Failure> failures) {
        int last = trace.script().steps().size() - 1;
        return trace.fault().isEmpty()
                && trace.exchanges().stream()
                        .noneMatch(exchange -> exchange.reply().orElse(null) instanceof Reply.Failure)
                && failures.stream()
                        .noneMatch(failure -> failure.mismatch().severity() == Severity.DATA
                                || (failure.mismatch().step() == last
                                        && failure.check() == CheckKind.REPLY
                                        && !failure.signature().isOfShape()));
    }
}
