package dev.xcheck.campaign;

import static java.util.stream.Collectors.toSet;

import dev.xcheck.campaign.Examiner.Examination;
import dev.xcheck.check.Latitude;
import dev.xcheck.finding.Case;
import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Subject;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Trigger;
import dev.xcheck.script.Ability;
import dev.xcheck.script.Route;
import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Stream;

/** A server under test: how its traces are judged, and what is excused. */
final class Bench {
    private final Options options;
    private final Side target;
    private final Optional<Contrast> contrast;
    private final List<Sighting> departures;
    private final KnownIssues knownIssues;
    private volatile TriggerGuard corruptionGuard = TriggerGuard.NONE;
    private final Set<String> replayed = new HashSet<>();
    private final Set<String> notices = new ConcurrentSkipListSet<>();

    Bench(Workers workers, Options options) {
        this.options = options;
        this.target = Side.probe(workers, options);
        this.contrast = workers.reference()
                .map(second -> new Contrast(target, Side.probe(second, options), runs(CheckKind.UPGRADE)));
        this.departures = contrast.map(both -> both.ofSwitches(routes()))
                .orElse(target.probes().departures());
        this.knownIssues = new KnownIssues(
                options.expectation(),
                Optional.of(target).filter(any -> !options.expectation().strict() && !isContrasted()));
        options.expectation().cases().stream()
                .filter(stored -> isOfRelease(stored)
                        && (!options.expectation().strict()
                                || options.expectation().accepted(stored.id()).isPresent()))
                .forEach(this::guardAgainst);
    }

    void noteReplayed(Case stored) {
        replayed.add(stored.source());
    }

    boolean wasReplayed(Case stored) {
        return replayed.contains(stored.source());
    }

    /** Whether the case says that a server here fails it. */
    boolean isOfRelease(Case stored) {
        return sides().anyMatch(side -> stored.known().contains(side.standard().release()));
    }

    /** Keeps generated scripts clear of the case's trigger, if that corrupts the server. */
    void guardAgainst(Case stored) {
        stored.trigger()
                .filter(trigger -> trigger.harm() == Trigger.Harm.CORRUPTION)
                .ifPresent(trigger -> {
                    Set<Trigger> triggers = EnumSet.of(trigger);
                    triggers.addAll(corruptionGuard.triggers());
                    corruptionGuard = new TriggerGuard(
                            triggers, sides().map(Side::profile).collect(toSet()));
                });
    }

    /** What keeps generated scripts, and a shrinker's candidates, from corrupting the server in a way that is known. */
    TriggerGuard corruptionGuard() {
        return corruptionGuard;
    }

    /** What is wrong in the trace of a server that is held to this profile, or to a second server. */
    Examination examine(Trace trace, Profile held) {
        Examination examination = contrast.map(both -> both.examine(trace))
                .orElseGet(() -> target.examiner().examine(trace, held));
        notices.addAll(examination.judgement().notices());
        return examination;
    }

    /** Runs a script, and gives what {@link #examine} finds. */
    List<Sighting> show(Script script, Profile held) {
        return workers()
                .run(script)
                .map(trace -> examine(trace, held).sightings())
                .orElse(List.of());
    }

    /** Whether the check is chosen, and can run here. */
    boolean runs(CheckKind check) {
        boolean possible = switch (check) {
            case UPGRADE ->
                workers().reference().isPresent() && !workers().missing().containsKey(Ability.RESTORE);
            case BLOCKING -> !workers().missing().containsKey(Ability.BLOCKING);
            case INVARIANT -> target.standard().latitude() != Latitude.LAYOUT;
            default -> check.route().stream().allMatch(routes()::contains);
        };
        return possible && options.scope().checks().contains(check);
    }

    /** The copies that the chosen checks compare and that the server can make. */
    Set<Route> routes() {
        return workers().routes(options.scope().checks());
    }

    /** The switches that are not as expected. */
    List<Sighting> departures() {
        return departures;
    }

    /** What else the probes have shown. */
    List<Sighting> oddAnswers() {
        return contrast.map(Contrast::oddAnswers).orElseGet(target::oddAnswers);
    }

    /** The ways in which the target broke down when it was tried out. */
    List<Sighting> failedTrials() {
        return target.failedTrials();
    }

    /** Whether the failure is a judgement of how much time has passed, which a slow machine can sway. */
    boolean restsOnElapsedTime(Sighting failure) {
        return failure.symptom().isLate() || (isPortable() && failure.symptom().isAboutTime());
    }

    boolean isPortable() {
        return sides().anyMatch(side -> side.standard().latitude() == Latitude.LAYOUT);
    }

    /** Whether the server is held to a second one, so that what releases are known to do excuses nothing. */
    boolean isContrasted() {
        return contrast.isPresent();
    }

    Stream<Side> sides() {
        return Stream.concat(Stream.of(target), contrast.map(Contrast::reference).stream());
    }

    Subject subject() {
        return target.subject(contrast.map(both -> both.reference().subject(Optional.empty())));
    }

    Optional<Contrast> contrast() {
        return contrast;
    }

    Workers workers() {
        return target.workers();
    }

    Probes probes() {
        return target.probes();
    }

    Options options() {
        return options;
    }

    KnownIssues knownIssues() {
        return knownIssues;
    }

    List<String> notices() {
        return List.copyOf(notices);
    }
}
