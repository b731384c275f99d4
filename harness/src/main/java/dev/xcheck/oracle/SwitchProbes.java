package dev.xcheck.oracle;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import dev.xcheck.cases.Case;
import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Difference;
import dev.xcheck.check.Fidelity;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Switch;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ReplyPath;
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
 * @param notices variations that are new in a release which is newer than any that was run
 * @param unmodelled another product's features that such a release has taken up, with rules that may be its own
 */
public record SwitchProbes(
        Profile profile,
        Set<Switch> decided,
        List<Failure> departures,
        List<Failure> oddAnswers,
        List<Quirk> fixed,
        List<String> notices,
        Set<Feature> unmodelled) {
    private static final Set<CheckKind> COPIES = Set.of(CheckKind.REPLICA, CheckKind.AOF, CheckKind.REWRITE);
    private static final Map<Quirk.Kind, CheckKind> SIDE_EFFECTS = Map.of(
            Quirk.Kind.PROPAGATION_DEFECT,
            CheckKind.PROPAGATION,
            Quirk.Kind.TRACKING_DEFECT,
            CheckKind.INVALIDATION,
            Quirk.Kind.KEYS_DEFECT,
            CheckKind.KEYS,
            Quirk.Kind.EVENT_VARIATION,
            CheckKind.EVENTS);

    /** Runs the probes that are wanted. */
    static SwitchProbes ask(
            ServerPool pool, ExpectedBehaviour behaviour, Set<CheckKind> checks, Predicate<Switch> wanted) {
        QuirkAttribution thorough = new QuirkAttribution(EnumSet.allOf(CheckKind.class), behaviour);
        Profile expected = behaviour.profile();
        Profile profile = expected.withoutDefects();
        List<Failure> departures = new ArrayList<>();
        List<Quirk> fixed = new ArrayList<>();
        List<String> notices = new ArrayList<>();
        Set<Feature> unmodelled = EnumSet.noneOf(Feature.class);
        Set<Switch> decided = new HashSet<>();
        List<Trace> traces = new ArrayList<>();
        Predicate<RoundTrip> possible = roundTrip -> checks.contains(CheckKind.of(roundTrip))
                && !pool.server().missing().containsKey(RequiredCapabilities.of(roundTrip));
        for (Switch probed : Switch.all()) {
            Optional<Trace> trace = script(probed, possible)
                    .filter(script -> wanted.test(probed)
                            && sideEffectOf(probed).stream()
                                    .allMatch(check -> checks.contains(check)
                                            && check.needs()
                                                    .filter(pool.server().missing()::containsKey)
                                                    .isEmpty())
                            && usedBy(script, unmodelled).isEmpty()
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
            Optional<Boolean> on = trace.isEmpty() ? Optional.empty() : answer(probed, trace.get(), profile, behaviour);
            if (probed instanceof Feature feature
                    && isTakenUp(feature, behaviour)
                    && trace.filter(run -> run.fault().isEmpty()).isPresent()
                    && on.orElse(true)) {
                traces.remove(trace.orElseThrow());
                unmodelled.add(feature);
                notices.add("has a feature that the model knows only from another product, and that is not checked: "
                        + feature.title());
                continue;
            }
            if (on.isEmpty()) {
                continue;
            }
            if (on.get()
                    && isNewVariation(probed, behaviour)
                    && behaviour.fidelity().isNewer()) {
                notices.add("has the variation " + probed.id() + ": " + probed.title());
            } else if (isDeparture(probed, on.get(), behaviour)) {
                blame(probed, thorough.check(trace.get(), profile.with(probed, !on.get())))
                        .ifPresent(departures::add);
            } else if (probed instanceof Quirk quirk && quirk.isDefect() && expected.has(quirk)) {
                fixed.add(quirk);
            }
            profile = profile.with(probed, on.get());
            decided.add(probed);
        }
        // The side effects of a probe are those of any script, and are left to the scripts of the run.
        QuirkAttribution attribution = new QuirkAttribution(
                checks.stream().filter(not(CheckKind::isOfSideEffect)).collect(toSet()), behaviour.havingFixed(fixed));
        List<Failure> odd = new ArrayList<>();
        for (Trace trace : traces) {
            odd.addAll(attribution.check(trace, profile).failures());
        }
        return new SwitchProbes(profile, decided, departures, odd, fixed, notices, unmodelled);
    }

    private static boolean isTakenUp(Feature feature, ExpectedBehaviour behaviour) {
        return behaviour.fidelity().isNewer()
                && !behaviour.profile().has(feature)
                && feature.isForeignTo(behaviour.release().product());
    }

    /** The first of the features whose words the script holds. */
    public static Optional<Feature> usedBy(Script script, Set<Feature> features) {
        return features.stream()
                .filter(feature -> script.keywords().anyMatch(feature.words()::contains))
                .findFirst();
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

    /** The check that alone can see the switch, if it shows in no reply and no copy. */
    private static Optional<CheckKind> sideEffectOf(Switch probed) {
        return probed instanceof Quirk quirk ? Optional.ofNullable(SIDE_EFFECTS.get(quirk.kind())) : Optional.empty();
    }

    private static boolean isDeparture(Switch probed, boolean on, ExpectedBehaviour behaviour) {
        return probed instanceof Quirk quirk
                ? (on && (quirk.isDefect() || isNewVariation(quirk, behaviour)))
                : (!on && behaviour.profile().has(probed));
    }

    private static boolean isNewVariation(Switch probed, ExpectedBehaviour behaviour) {
        return probed instanceof Quirk quirk
                && !quirk.isDefect()
                && Profile.covers(behaviour.release().product())
                && !behaviour.profile().has(probed);
    }

    /** Only the last reply and the copy count, so that a server which differs in other ways can still be asked. */
    private static Optional<Boolean> answer(Switch probed, Trace trace, Profile profile, ExpectedBehaviour behaviour) {
        if (trace.fault().isPresent()) {
            return Optional.empty();
        }
        // Where both answers are the same, the switch cannot show, and is off.
        Optional<Boolean> exact = Stream.of(false, true)
                .filter(on ->
                        agrees(probed, trace, profile.with(probed, on), behaviour.fidelity(), difference -> false))
                .findFirst();
        return exact.or(() -> Stream.of(false, true)
                        .filter(on -> agrees(
                                probed,
                                trace,
                                profile.with(probed, on),
                                behaviour.fidelity(),
                                behaviour.fidelity()::isOwnStorage))
                        .findFirst())
                .or(() -> Optional.of(false).filter(off -> isFixedOtherwise(probed, trace, profile, behaviour)));
    }

    /** Whether the release's defect is gone, and all that differs from the model is the form that the fix has taken. */
    private static boolean isFixedOtherwise(Switch probed, Trace trace, Profile profile, ExpectedBehaviour behaviour) {
        return probed instanceof Quirk quirk
                && quirk.isDefect()
                && behaviour.profile().has(quirk)
                && new Checkers(
                                EnumSet.allOf(CheckKind.class),
                                behaviour.fidelity().havingFixed(Set.of(quirk)))
                        .check(trace, profile)
                        .mismatches()
                        .isEmpty();
    }

    private static boolean agrees(
            Switch probed, Trace trace, Profile profile, Fidelity fidelity, Predicate<Difference> ignored) {
        if (sideEffectOf(probed).isPresent() || (probed instanceof Quirk quirk && quirk.isInCopies())) {
            CheckResult checkResult =
                    new Checkers(sideEffectOf(probed).map(Set::of).orElse(COPIES), fidelity).check(trace, profile);
            return !checkResult.derailed() && checkResult.mismatches().isEmpty();
        }
        int last = trace.exchanges().size() - 1;
        Trace.Exchange exchange = trace.exchanges().get(last);
        Optional<Reply> modelled = Simulation.of(
                        trace.script(), profile, exchange.clock().earliest(), 0)
                .reply(last);
        if (modelled.isEmpty() || exchange.reply().isEmpty()) {
            return modelled.equals(exchange.reply());
        }
        String command = trace.script().steps().get(last).name();
        return Difference.between(
                        command,
                        ReplyPath.WHOLE,
                        modelled.get(),
                        exchange.reply().get())
                .stream()
                .allMatch(ignored);
    }
}
