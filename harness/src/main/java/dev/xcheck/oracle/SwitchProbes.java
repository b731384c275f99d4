package dev.xcheck.oracle;

import dev.xcheck.cases.Case;
import dev.xcheck.check.CheckKind;
import dev.xcheck.check.ExactFidelity;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Switch;
import dev.xcheck.script.RequiredCapabilities;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Simulation;
import dev.xcheck.script.Trace;
import dev.xcheck.target.ServerPool;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds a server's switches by running their probes, since a version number can be wrong. The model gives both possible
 * answers.
 *
 * @param profile what the server showed, or its release's setting where a probe could not decide
 * @param decided the switches for which it gave one of the two answers
 * @param departures defects, and switches that differ from its release's
 * @param oddAnswers the other failures in the probes' traces
 * @param fixed defects that its release has, and it has not
 */
public record SwitchProbes(
        Profile profile, Set<Switch> decided, List<Failure> departures, List<Failure> oddAnswers, List<Quirk> fixed) {

    private static final Checkers COPIES =
            new Checkers(Set.of(CheckKind.REPLICA, CheckKind.AOF, CheckKind.REWRITE), ExactFidelity.PLAIN);

    /** Runs the probes that are wanted. */
    static SwitchProbes ask(
            ServerPool pool, ExpectedBehaviour behaviour, Set<CheckKind> checks, Predicate<Switch> wanted) {
        QuirkAttribution thorough = new QuirkAttribution(EnumSet.allOf(CheckKind.class), behaviour);
        Profile expected = behaviour.profile();
        Profile profile = expected.withoutDefects();
        List<Failure> departures = new ArrayList<>();
        List<Quirk> fixed = new ArrayList<>();
        Set<Switch> decided = new HashSet<>();
        List<Trace> traces = new ArrayList<>();
        Predicate<RoundTrip> possible = roundTrip -> checks.contains(CheckKind.of(roundTrip))
                && !pool.server().missing().containsKey(RequiredCapabilities.of(roundTrip));
        for (Switch probed : Switch.all()) {
            Optional<Trace> trace = script(probed, possible)
                    .filter(script -> wanted.test(probed)
                            && pool.adapter().obstacle(script).isEmpty())
                    .flatMap(pool::run);
            trace.ifPresent(traces::add);
            if (trace.flatMap(Trace::fault).isPresent()) {
                if (traces.stream().filter(Trace::hangs).count() > 1) {
                    break;
                }
                // Reported, and asked again: an outage must not leave a switch undecided for the whole run.
                trace = pool.run(trace.get().script());
            }
            Optional<Boolean> on = trace.isEmpty() ? Optional.empty() : answer(probed, trace.get(), profile);
            if (on.isEmpty()) {
                continue;
            }
            if (isDeparture(probed, on.get(), behaviour)) {
                blame(probed, thorough.check(trace.get(), profile.with(probed, !on.get())))
                        .ifPresent(departures::add);
            } else if (probed instanceof Quirk quirk && quirk.isDefect() && expected.has(quirk)) {
                fixed.add(quirk);
            }
            profile = profile.with(probed, on.get());
            decided.add(probed);
        }
        QuirkAttribution attribution = new QuirkAttribution(checks, behaviour);
        List<Failure> odd = new ArrayList<>();
        for (Trace trace : traces) {
            odd.addAll(attribution.check(trace, profile).failures());
        }
        return new SwitchProbes(profile, decided, departures, odd, fixed);
    }

    /** Whether its probe has shown that the server does not have the switch. */
    public boolean rulesOut(Switch probed) {
        return decided.contains(probed) && !profile.has(probed);
    }

    /** The failure that shows a switch, from a run of its probe that was checked against the other answer. */
    static Optional<Failure> blame(Switch probed, CheckedTrace checkedTrace) {
        List<Failure> failures = checkedTrace.failures();
        int last = failures.isEmpty()
                ? 0
                : failures.get(failures.size() - 1).mismatch().step();
        return failures.stream()
                .filter(failure -> failure.cause().equals(Optional.of(probed)))
                .findFirst()
                .or(() -> failures.stream()
                        .filter(failure -> failure.mismatch().step() == last)
                        .findFirst())
                .map(failure -> failure.blaming(probed));
    }

    /** The case that stands for a quirk where no stored one does. */
    public static Case asCase(Quirk quirk) {
        return new Case(quirk.id(), Map.of(Case.Header.QUIRK, quirk.id()), script(quirk), Map.of());
    }

    private static Script script(Switch probed) {
        return Script.of(probed.probe().lines().toArray(String[]::new));
    }

    /** The probe's script. Empty if there is none, or if it needs a round trip that is not among these. */
    static Optional<Script> script(Switch probed, Predicate<RoundTrip> possible) {
        if (probed.probe().isEmpty()) {
            return Optional.empty();
        }
        if (!(probed instanceof Quirk quirk && quirk.isInCopies())) {
            return Optional.of(script(probed));
        }
        boolean rewrites = quirk.kind() == Quirk.Kind.REWRITE_DEFECT;
        Settings settings = rewrites ? Settings.DEFAULT.with(Settings.RDB_PREAMBLE, "no") : Settings.DEFAULT;
        return (rewrites ? Stream.of(RoundTrip.REWRITE) : Stream.of(RoundTrip.REPLICA, RoundTrip.AOF))
                .filter(possible)
                .findFirst()
                .map(roundTrip -> script(probed).withSettings(settings.withFinalChecks(Set.of(roundTrip))));
    }

    private static boolean isDeparture(Switch probed, boolean on, ExpectedBehaviour behaviour) {
        boolean expected = behaviour.profile().has(probed);
        if (probed instanceof Feature) {
            return !on && expected;
        }
        return on
                && (((Quirk) probed).isDefect()
                        || (Profile.covers(behaviour.release().product()) && !expected));
    }

    /** Only the last reply and the copy count, so that a server which differs in other ways can still be asked. */
    private static Optional<Boolean> answer(Switch probed, Trace trace, Profile profile) {
        if (trace.fault().isPresent()) {
            return Optional.empty();
        }
        // Where both answers are the same, the switch cannot show, and is off.
        return Stream.of(false, true)
                .filter(on -> agrees(probed, trace, profile.with(probed, on)))
                .findFirst();
    }

    private static boolean agrees(Switch probed, Trace trace, Profile profile) {
        if (probed instanceof Quirk quirk && quirk.isInCopies()) {
            CheckResult checkResult = COPIES.check(trace, profile);
            return !checkResult.byModel().derailed() && checkResult.mismatches().isEmpty();
        }
        Trace.Exchange last = trace.exchanges().get(trace.exchanges().size() - 1);
        Simulation modelled =
                Simulation.of(trace.script(), profile, last.clock().earliest(), 0);
        return last.reply().equals(modelled.reply(trace.exchanges().size() - 1));
    }
}
