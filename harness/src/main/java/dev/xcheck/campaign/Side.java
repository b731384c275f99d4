package dev.xcheck.campaign;

import dev.xcheck.check.Latitude;
import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Subject;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Release;
import dev.xcheck.model.profile.Switch;
import dev.xcheck.script.Route;
import dev.xcheck.target.ServerInfo;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One server, with what it should do and what its probes have shown. A run has two sides if it is against another. */
record Side(Workers workers, Standard standard, Examiner examiner, Probes probes, Vocabulary vocabulary) {
    static Side probe(Workers workers, Options options) {
        workers.fitting().protect(options.expectation());
        Standard standard = Standard.of(workers.server(), options);
        Set<CheckKind> checks = options.scope().checks();
        Probes probes =
                Probes.ask(workers, standard, checks, probed -> mayProbe(probed, standard, options.expectation()));
        workers.fitting().probed(probes.profile());
        Vocabulary vocabulary = standard.latitude() == Latitude.LAYOUT
                ? Vocabulary.ask(workers, standard, probes.profile())
                : Vocabulary.WHOLE;
        return new Side(workers, standard, new Examiner(checks, standard), probes, vocabulary);
    }

    private static boolean mayProbe(Switch probed, Standard standard, Options.Expectation expectation) {
        return !(probed instanceof Quirk quirk && quirk.isDefect())
                || (standard.mayHave(quirk)
                        && (!expectation.strict()
                                || expectation.accepted(quirk.id()).isPresent()));
    }

    Profile profile() {
        return probes.profile();
    }

    /** How the server broke down when it was asked to block, or to copy its data. */
    List<Sighting> failedTrials() {
        return workers.server().failedTrials().stream()
                .flatMap(trace -> examiner.examine(trace, profile()).sightings().stream())
                .filter(Sighting::isFault)
                .toList();
    }

    /** What was wrong where a command is missing, or in the run of a probe. */
    List<Sighting> oddAnswers() {
        return Stream.concat(vocabulary.refusals().stream(), probes.oddAnswers().stream())
                .toList();
    }

    /** The probe of a switch, held to the answer that the server does not give. */
    Optional<Sighting> demonstrate(Switch probed, Set<Route> routes) {
        Profile other = profile().with(probed, !profile().has(probed));
        Examiner thorough = new Examiner(EnumSet.allOf(CheckKind.class), standard);
        return Probes.script(probed, routes)
                .flatMap(workers::run)
                .flatMap(trace -> Probes.blame(probed, thorough.examine(trace, other)));
    }

    Subject subject(Optional<Subject> against) {
        ServerInfo server = workers.server();
        Release release = standard.release();
        return new Subject(
                server.name(),
                server.version(),
                release.product() + "-" + release.version(),
                profile(),
                server.level(),
                server.source(),
                server.digest(),
                server.substitution(),
                against);
    }
}
