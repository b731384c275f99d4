package dev.xcheck.campaign;

import dev.xcheck.check.Judge;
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
 * @param thirdAnswers what was wrong where the server agreed with neither answer
 * @param fixed defects that its release has, and it has not
 */
record Probes(
        Profile profile,
        Set<Switch> decided,
        List<Sighting> departures,
        List<Sighting> thirdAnswers,
        List<Quirk> fixed) {
    private static final Judge COPIES = new Judge(Set.of(CheckKind.REPLICA, CheckKind.AOF));

    /** Runs the probes that are wanted. */
    static Probes ask(Workers workers, Standard standard, Set<Route> routes, Predicate<Switch> wanted) {
        Examiner examiner = new Examiner(EnumSet.allOf(CheckKind.class), standard);
        Profile expected = standard.profile();
        Profile profile = expected.withoutDefects();
        List<Sighting> departures = new ArrayList<>();
        List<Sighting> thirdAnswers = new ArrayList<>();
        List<Quirk> fixed = new ArrayList<>();
        Set<Switch> decided = new HashSet<>();
        for (Switch probed : Switch.all()) {
            Optional<Trace> trace = script(probed, routes)
                    .filter(script ->
                            wanted.test(probed) && workers.lacking(script).isEmpty())
                    .flatMap(workers::run);
            if (trace.flatMap(Trace::fault).isPresent()) {
                // Reported, and asked again: an outage must not leave a switch undecided for the whole run.
                thirdAnswers.addAll(examiner.examine(trace.get(), profile).sightings());
                trace = workers.run(trace.get().script());
            }
            if (trace.isEmpty()) {
                continue;
            }
            Optional<Boolean> on = answer(probed, trace.get(), profile);
            if (on.isEmpty()) {
                thirdAnswers.addAll(examiner.examine(trace.get(), profile).sightings());
                continue;
            }
            if (isDeparture(probed, on.get(), standard)) {
                blame(probed, examiner.examine(trace.get(), profile.with(probed, !on.get())))
                        .ifPresent(departures::add);
            } else if (probed instanceof Quirk quirk && quirk.isDefect() && expected.has(quirk)) {
                fixed.add(quirk);
            }
            profile = profile.with(probed, on.get());
            decided.add(probed);
        }
        return new Probes(profile, decided, departures, thirdAnswers, fixed);
    }

    /** What shows of a switch, in a run of its probe that was held to the other answer. */
    static Optional<Sighting> blame(Switch probed, Examiner.Examination examination) {
        return examination.sightings().stream()
                .reduce((earlier, later) -> later)
                .map(last -> last.blaming(probed));
    }

    /** The case that stands for a quirk where no stored one does. */
    static Case asCase(Quirk quirk) {
        return new Case(quirk.id(), Map.of(Case.Header.QUIRK, quirk.id()), script(quirk), Map.of());
    }

    private static Script script(Switch probed) {
        return Script.of(probed.probe().lines().toArray(String[]::new));
    }

    /** Empty if the probe has to compare a copy, and none of these routes will do. */
    static Optional<Script> script(Switch probed, Set<Route> routes) {
        if (!(probed instanceof Quirk quirk && quirk.isInReplication())) {
            return Optional.of(script(probed));
        }
        return Stream.of(Route.REPLICA, Route.AOF)
                .filter(routes::contains)
                .findFirst()
                .map(route -> script(probed).withSettings(Settings.DEFAULT.withEndings(Set.of(route))));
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
        Trace.Exchange last = trace.exchanges().get(trace.exchanges().size() - 1);
        // Where both answers are the same, the switch cannot show, and is off.
        return Stream.of(false, true)
                .filter(on -> last.reply().equals(lastReply(trace.script(), profile.with(probed, on), last.clock())))
                .filter(on -> COPIES.judge(trace, profile.with(probed, on))
                        .mismatches()
                        .isEmpty())
                .findFirst();
    }

    private static Optional<Reply> lastReply(Script script, Profile profile, Trace.Span clock) {
        Playback playback = new Playback(script, profile);
        Optional<Reply> reply = Optional.empty();
        for (Step step : script.steps()) {
            reply = playback.play(step, clock::earliest).reply();
        }
        return reply;
    }
}
