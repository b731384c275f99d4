package dev.xcheck.oracle;

import static java.util.stream.Collectors.toSet;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.Expectation;
import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Fidelity;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.result.ServerDescription;
import dev.xcheck.script.RequiredCapabilities;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Trace;
import dev.xcheck.target.Workers;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Says what the target should have answered: what the model does, or what a second server does. */
public sealed interface Oracle permits ModelOracle, DifferentialOracle {

    /** Probes the servers. */
    static Oracle of(Workers workers, CheckScope scope, Expectation expectation) {
        ProbedServer target = ProbedServer.probe(workers.target(), scope, expectation);
        return workers.reference()
                .<Oracle>map(second ->
                        new DifferentialOracle(workers, target, ProbedServer.probe(second, scope, expectation)))
                .orElseGet(() -> new ModelOracle(workers, target));
    }

    Workers workers();

    ProbedServer target();

    /** The target first. */
    List<ProbedServer> servers();

    ServerDescription description();

    /** What is wrong in a trace of the target, which should behave as this profile says. */
    CheckedTrace check(Trace trace, Profile held);

    /** The same for the trace of a stored case. */
    default CheckedTrace check(Case stored, Trace trace, Profile held) {
        return check(trace, held);
    }

    /** A minimal failure for each switch that is not as expected. */
    List<Failure> departures();

    /** The same for a run in which the {@link #departures} are no findings, so that a script must show each itself. */
    default Oracle withoutProbes() {
        return this;
    }

    /** The other failures in the probes' traces. */
    List<Failure> oddAnswers();

    /** The target, unless it is compared with a second server. Only then do its release's known defects apply. */
    Optional<ProbedServer> heldToItsRelease();

    /** The checks that mean anything under this oracle. */
    Set<CheckKind> possibleChecks();

    /** Why the case cannot run under this oracle, if it cannot. */
    Optional<String> obstacle(Case stored, boolean shouldFail);

    /** Whether this oracle would see the case fail, so that a pass means that its bug is fixed. */
    boolean wouldShow(Case stored, boolean accepted);

    /** The reason to report for a command or an option that is not generated because a server lacks it. */
    String lacking();

    /** What has gone unchecked so far, and why. */
    default List<String> untested() {
        return List.of();
    }

    default CheckScope scope() {
        return target().scope();
    }

    /** The loosest fidelity of the servers. */
    default Fidelity fidelity() {
        return servers().stream()
                .map(ProbedServer::fidelity)
                .min(Comparator.comparing(Fidelity::isRedisDerived))
                .orElseThrow();
    }

    /** Whether the check is chosen, and can run here. */
    default boolean runs(CheckKind check) {
        return scope().checks().contains(check)
                && possibleChecks().contains(check)
                && target().fidelity().runs(check)
                && check.needs().filter(workers().missing()::containsKey).isEmpty();
    }

    /** The round trips that the chosen checks compare and that the servers can make. */
    default Set<RoundTrip> roundTrips() {
        return Arrays.stream(RoundTrip.values())
                .filter(roundTrip -> runs(CheckKind.of(roundTrip))
                        && !workers().missing().containsKey(RequiredCapabilities.of(roundTrip)))
                .collect(toSet());
    }

    /** Whether the case says that one of the servers fails it. */
    default boolean isOfRelease(Case stored) {
        return servers().stream()
                .anyMatch(server -> stored.known().contains(server.expected().release()));
    }
}
