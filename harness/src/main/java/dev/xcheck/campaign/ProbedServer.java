package dev.xcheck.campaign;

import dev.xcheck.check.Latitude;
import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.ServerDescription;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Release;
import dev.xcheck.model.profile.Switch;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.target.ServerInfo;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One server, with what it should do and what its probes have shown. A run has two sides if it is against another. */
record ProbedServer(
        Workers workers,
        ExpectedBehaviour behaviour,
        QuirkAttribution attribution,
        SwitchProbes probes,
        SupportedCommands commands) {
    static ProbedServer probe(Workers workers, RunOptions options) {
        workers.adapter().protect(options.expectation());
        ExpectedBehaviour behaviour = ExpectedBehaviour.of(workers.server(), options);
        Set<CheckKind> checks = options.scope().checks();
        SwitchProbes probes = SwitchProbes.ask(
                workers, behaviour, checks, probed -> mayProbe(probed, behaviour, options.expectation()));
        workers.adapter().probed(probes.profile());
        SupportedCommands commands = behaviour.latitude() == Latitude.LAYOUT
                ? SupportedCommands.ask(workers, behaviour, probes.profile())
                : SupportedCommands.WHOLE;
        return new ProbedServer(workers, behaviour, new QuirkAttribution(checks, behaviour), probes, commands);
    }

    private static boolean mayProbe(Switch probed, ExpectedBehaviour behaviour, RunOptions.Expectation expectation) {
        return !(probed instanceof Quirk quirk && quirk.isDefect())
                || (behaviour.mayHave(quirk)
                        && (!expectation.strict()
                                || expectation.accepted(quirk.id()).isPresent()));
    }

    Profile profile() {
        return probes.profile();
    }

    /** How the server broke down when it was asked to block, or to copy its data. */
    List<Failure> failedTrials() {
        return workers.server().failedTrials().stream()
                .flatMap(trace -> attribution.check(trace, profile()).failures().stream())
                .filter(Failure::isFault)
                .toList();
    }

    /** What was wrong where a command is missing, or in the run of a probe. */
    List<Failure> oddAnswers() {
        return Stream.concat(commands.refusals().stream(), probes.oddAnswers().stream())
                .toList();
    }

    /** The probe of a switch, held to the answer that the server does not give. */
    Optional<Failure> demonstrate(Switch probed, Set<RoundTrip> roundTrips) {
        Profile other = profile().with(probed, !profile().has(probed));
        QuirkAttribution thorough = new QuirkAttribution(EnumSet.allOf(CheckKind.class), behaviour);
        return SwitchProbes.script(probed, roundTrips)
                .flatMap(workers::run)
                .flatMap(trace -> SwitchProbes.blame(probed, thorough.check(trace, other)));
    }

    ServerDescription description(Optional<ServerDescription> against) {
        ServerInfo server = workers.server();
        Release release = behaviour.release();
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
