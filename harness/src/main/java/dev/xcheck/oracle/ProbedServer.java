package dev.xcheck.oracle;

import dev.xcheck.cases.Expectation;
import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Fidelity;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Release;
import dev.xcheck.model.profile.Switch;
import dev.xcheck.result.ServerDescription;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Trace;
import dev.xcheck.target.Restrictions;
import dev.xcheck.target.ServerInfo;
import dev.xcheck.target.ServerPool;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Stream;

/** One server, with what it should do, what its probes have shown, and notices of what it adds to the model. */
public record ProbedServer(
        ServerPool pool,
        CheckScope scope,
        ExpectedBehaviour expected,
        QuirkAttribution attribution,
        SwitchProbes probes,
        SupportedCommands commands,
        Set<String> notices) {
    /** A development build does not tell its age, so it is dated by its probes, and then held to that release. */
    static ProbedServer probe(ServerPool pool, CheckScope scope, Expectation expectation) {
        ProbedServer probed = asExpected(pool, scope, expectation);
        Release release = probed.expected().release();
        return probed.profile()
                .newestLineOf(release.product())
                .filter(line -> release.isDevelopmentBuild())
                .map(line -> asExpected(pool, scope, expectation.withRelease(line)))
                .orElse(probed);
    }

    private static ProbedServer asExpected(ServerPool pool, CheckScope scope, Expectation expectation) {
        pool.protect(expectation, List.of());
        ExpectedBehaviour expected = ExpectedBehaviour.of(pool.server(), scope, expectation);
        SwitchProbes probes = !expected.fidelity().isRedisDerived()
                ? FeatureProbes.ask(pool, expected, scope.checks())
                : SwitchProbes.ask(
                        pool,
                        expected,
                        scope.checks(),
                        probed -> !(probed instanceof Quirk quirk && quirk.isDefect())
                                || (expected.mayHave(quirk.releases()) && expectation.mayExcuse(quirk.id())));
        pool.protect(expectation, List.of(probes.profile()));
        ExpectedBehaviour shown = expected.havingFixed(probes.fixed());
        return new ProbedServer(
                pool,
                scope,
                shown,
                new QuirkAttribution(scope.checks(), shown),
                probes,
                SupportedCommands.ask(pool, shown, probes.profile()),
                new ConcurrentSkipListSet<>(probes.notices()));
    }

    public Restrictions restrictions() {
        return pool.server().restrictions();
    }

    public Profile profile() {
        return probes.profile();
    }

    Fidelity fidelity() {
        return expected.fidelity();
    }

    CheckedTrace check(Trace trace, Profile held) {
        CheckedTrace checked = attribution.check(trace, held);
        notices.addAll(checked.result().notices());
        return checked;
    }

    /** How the server crashed or hung when it was asked to block, or to copy its data. */
    public List<Failure> failedTrials() {
        return pool.server().failedTrials().stream()
                .flatMap(trace -> attribution.check(trace, profile()).failures().stream())
                .filter(Failure::isFault)
                .toList();
    }

    /** The failures for missing commands, and those that the probes met by the way. */
    List<Failure> oddAnswers() {
        return Stream.concat(commands.refusals().stream(), probes.oddAnswers().stream())
                .toList();
    }

    /** A failure that shows the switch: its probe, checked against the answer that the server does not give. */
    Optional<Failure> demonstrate(Switch probed, Set<RoundTrip> roundTrips) {
        Profile other = profile().with(probed, !profile().has(probed));
        QuirkAttribution thorough = new QuirkAttribution(EnumSet.allOf(CheckKind.class), expected);
        return SwitchProbes.script(probed, roundTrips::contains)
                .flatMap(pool::run)
                .flatMap(trace -> SwitchProbes.blame(probed, thorough.check(trace, other)));
    }

    ServerDescription description(Optional<ServerDescription> against) {
        ServerInfo server = pool.server();
        Release release = expected.standard();
        return new ServerDescription(
                server.name(),
                server.version(),
                release.product() + "-" + release.version(),
                profile(),
                server.fidelity(),
                server.source(),
                server.digest(),
                server.substitution(),
                against);
    }
}
