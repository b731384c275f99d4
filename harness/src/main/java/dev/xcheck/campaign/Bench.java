package dev.xcheck.campaign;

import static java.util.stream.Collectors.toSet;

import dev.xcheck.campaign.QuirkAttribution.CheckedTrace;
import dev.xcheck.check.Latitude;
import dev.xcheck.finding.Case;
import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.ServerDescription;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Trigger;
import dev.xcheck.script.Capability;
import dev.xcheck.script.RoundTrip;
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
    private final RunOptions options;
    private final ProbedServer target;
    private final Optional<DifferentialOracle> contrast;
    private final List<Failure> departures;
    private final KnownIssues knownIssues;
    private volatile TriggerGuard corruptionGuard = TriggerGuard.NONE;
    private final Set<String> replayed = new HashSet<>();
    private final Set<String> notices = new ConcurrentSkipListSet<>();

    Bench(Workers workers, RunOptions options) {
        this.options = options;
        this.target = ProbedServer.probe(workers, options);
        this.contrast = workers.reference()
                .map(second ->
                        new DifferentialOracle(target, ProbedServer.probe(second, options), runs(CheckKind.UPGRADE)));
        this.departures = contrast.map(both -> both.ofSwitches(roundTrips()))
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
        return servers()
                .anyMatch(probed -> stored.known().contains(probed.behaviour().release()));
    }

    /** Keeps generated scripts clear of the case's trigger, if that corrupts the server. */
    void guardAgainst(Case stored) {
        stored.trigger()
                .filter(trigger -> trigger.harm() == Trigger.Harm.CORRUPTION)
                .ifPresent(trigger -> {
                    Set<Trigger> triggers = EnumSet.of(trigger);
                    triggers.addAll(corruptionGuard.triggers());
                    corruptionGuard = new TriggerGuard(
                            triggers, servers().map(ProbedServer::profile).collect(toSet()));
                });
    }

    /** What keeps generated scripts, and a shrinker's candidates, from corrupting the server in a way that is known. */
    TriggerGuard corruptionGuard() {
        return corruptionGuard;
    }

    /** What is wrong in the trace of a server that is held to this profile, or to a second server. */
    CheckedTrace check(Trace trace, Profile held) {
        CheckedTrace checkedTrace = contrast.map(both -> both.check(trace))
                .orElseGet(() -> target.attribution().check(trace, held));
        notices.addAll(checkedTrace.checkResult().notices());
        return checkedTrace;
    }

    /** Runs a script, and gives what {@link #check} finds. */
    List<Failure> show(Script script, Profile held) {
        return workers().run(script).map(trace -> check(trace, held).failures()).orElse(List.of());
    }

    /** Whether the check is chosen, and can run here. */
    boolean runs(CheckKind check) {
        boolean possible = switch (check) {
            case UPGRADE ->
                workers().reference().isPresent() && !workers().missing().containsKey(Capability.RESTORE);
            case BLOCKING -> !workers().missing().containsKey(Capability.BLOCKING);
            case INVARIANT -> target.behaviour().latitude() != Latitude.LAYOUT;
            default -> check.roundTrip().stream().allMatch(roundTrips()::contains);
        };
        return possible && options.scope().checks().contains(check);
    }

    /** The copies that the chosen checks compare and that the server can make. */
    Set<RoundTrip> roundTrips() {
        return workers().roundTrips(options.scope().checks());
    }

    /** The switches that are not as expected. */
    List<Failure> departures() {
        return departures;
    }

    /** What else the probes have shown. */
    List<Failure> oddAnswers() {
        return contrast.map(DifferentialOracle::oddAnswers).orElseGet(target::oddAnswers);
    }

    /** The ways in which the target broke down when it was tried out. */
    List<Failure> failedTrials() {
        return target.failedTrials();
    }

    /** Whether the failure is a judgement of how much time has passed, which a slow machine can sway. */
    boolean restsOnElapsedTime(Failure failure) {
        return failure.signature().isLate()
                || (isPortable() && failure.signature().isAboutTime());
    }

    boolean isPortable() {
        return servers().anyMatch(probed -> probed.behaviour().latitude() == Latitude.LAYOUT);
    }

    /** Whether the server is held to a second one, so that what releases are known to do excuses nothing. */
    boolean isContrasted() {
        return contrast.isPresent();
    }

    Stream<ProbedServer> servers() {
        return Stream.concat(Stream.of(target), contrast.map(DifferentialOracle::reference).stream());
    }

    ServerDescription description() {
        return target.description(contrast.map(both -> both.reference().description(Optional.empty())));
    }

    Optional<DifferentialOracle> contrast() {
        return contrast;
    }

    Workers workers() {
        return target.workers();
    }

    SwitchProbes probes() {
        return target.probes();
    }

    RunOptions options() {
        return options;
    }

    KnownIssues knownIssues() {
        return knownIssues;
    }

    List<String> notices() {
        return List.copyOf(notices);
    }
}
