package dev.xcheck.campaign;

import dev.xcheck.check.Judge;
import dev.xcheck.check.Judgement;
import dev.xcheck.finding.Case;
import dev.xcheck.finding.CheckKind;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Switch;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Playback;
import dev.xcheck.script.Route;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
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
 * The switches of a server, found by asking it, since versions lie. Both possible answers come from the model.
 *
 * @param profile what the server showed; where it gave a third answer or could not be asked, what it should do
 * @param decided the switches for which it gave one of the two answers
 * @param departures defects, and switches that are not as its release has them
 * @param oddAnswers whatever else was wrong in the probes' traces
 * @param fixed defects that its release has, and it has not
 */
record Probes(
        Profile profile, Set<Switch> decided, List<Sighting> departures, List<Sighting> oddAnswers, List<Quirk> fixed) {

    private static final Judge COPIES = new Judge(Set.of(CheckKind.REPLICA, CheckKind.AOF, CheckKind.REWRITE));

    /** Runs the probes that are wanted. */
    static Probes ask(Workers workers, Standard standard, Set<CheckKind> checks, Predicate<Switch> wanted) {
        Examiner thorough = new Examiner(EnumSet.allOf(CheckKind.class), standard);
        Profile expected = standard.profile();
        Profile profile = expected.withoutDefects();
        List<Sighting> departures = new ArrayList<>();
        List<Quirk> fixed = new ArrayList<>();
        Set<Switch> decided = new HashSet<>();
        List<Trace> traces = new ArrayList<>();
        for (Switch probed : Switch.all()) {
            Optional<Trace> trace = script(probed, workers.routes(checks))
                    .filter(script ->
                            wanted.test(probed) && workers.lacking(script).isEmpty())
                    .flatMap(workers::run);
            trace.ifPresent(traces::add);
            if (trace.flatMap(Trace::fault).isPresent()) {
                if (traces.stream().filter(Probes::hangs).count() > 1) {
                    break;
                }
                // Reported, and asked again: an outage must not leave a switch undecided for the whole run.
                trace = workers.run(trace.get().script());
            }
            Optional<Boolean> on = trace.isEmpty() ? Optional.empty() : answer(probed, trace.get(), profile);
            if (on.isEmpty()) {
                continue;
            }
            if (isDeparture(probed, on.get(), standard)) {
                blame(probed, thorough.examine(trace.get(), profile.with(probed, !on.get())))
                        .ifPresent(departures::add);
            } else if (probed instanceof Quirk quirk && quirk.isDefect() && expected.has(quirk)) {
                fixed.add(quirk);
            }
            profile = profile.with(probed, on.get());
            decided.add(probed);
        }
        Examiner examiner = new Examiner(checks, standard);
        List<Sighting> odd = new ArrayList<>();
        for (Trace trace : traces) {
            odd.addAll(examiner.examine(trace, profile).sightings());
        }
        return new Probes(profile, decided, departures, odd, fixed);
    }

    private static boolean hangs(Trace trace) {
        return trace.fault()
                .filter(fault -> fault.kind() == Trace.Fault.Kind.HANG)
                .isPresent();
    }

    /** Whether its probe has shown that the server does not have the switch. */
    boolean rulesOut(Switch probed) {
        return decided.contains(probed) && !profile.has(probed);
    }

    /** What shows of a switch, in a run of its probe that was held to the other answer. */
    static Optional<Sighting> blame(Switch probed, Examiner.Examination examination) {
        List<Sighting> sightings = examination.sightings();
        int last = sightings.isEmpty()
                ? 0
                : sightings.get(sightings.size() - 1).mismatch().step();
        return sightings.stream()
                .filter(sighting -> sighting.cause().equals(Optional.of(probed)))
                .findFirst()
                .or(() -> sightings.stream()
                        .filter(sighting -> sighting.mismatch().step() == last)
                        .findFirst())
                .map(sighting -> sighting.blaming(probed));
    }

    /** The case that stands for a quirk where no stored one does. */
    static Case asCase(Quirk quirk) {
        return new Case(quirk.id(), Map.of(Case.Header.QUIRK, quirk.id()), script(quirk), Map.of());
    }

    private static Script script(Switch probed) {
        return Script.of(probed.probe().lines().toArray(String[]::new));
    }

    /** Empty if the switch has no probe, or if that has to compare a copy and none of these routes will do. */
    static Optional<Script> script(Switch probed, Set<Route> routes) {
        if (probed.probe().isEmpty()) {
            return Optional.empty();
        }
        if (!(probed instanceof Quirk quirk && quirk.isInCopies())) {
            return Optional.of(script(probed));
        }
        boolean rewrites = quirk.kind() == Quirk.Kind.REWRITE_DEFECT;
        Settings settings = rewrites ? Settings.DEFAULT.with(Settings.RDB_PREAMBLE, "no") : Settings.DEFAULT;
        return (rewrites ? Stream.of(Route.REWRITE) : Stream.of(Route.REPLICA, Route.AOF))
                .filter(routes::contains)
                .findFirst()
                .map(route -> script(probed).withSettings(settings.withEndings(Set.of(route))));
    }

    private static boolean isDeparture(Switch probed, boolean on, Standard standard) {
        boolean expected = standard.profile().has(probed);
        if (probed instanceof Feature) {
            return !on && expected;
        }
        return on && (((Quirk) probed).isDefect() || (standard.covered() && !expected));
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
            Judgement judgement = COPIES.judge(trace, profile);
            return !judgement.derailed() && judgement.mismatches().isEmpty();
        }
        Trace.Exchange last = trace.exchanges().get(trace.exchanges().size() - 1);
        Playback playback = new Playback(trace.script(), profile);
        Optional<Reply> reply = Optional.empty();
        for (Step step : trace.script().steps()) {
            reply = playback.play(step, last.clock()::earliest).reply();
        }
        return last.reply().equals(reply);
    }
}
