package dev.xcheck.campaign;

import dev.xcheck.finding.Case;
import dev.xcheck.finding.Subject;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Release;
import dev.xcheck.model.profile.Switch;
import dev.xcheck.script.Route;
import dev.xcheck.script.Script;
import dev.xcheck.target.ServerInfo;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A server under test: what is expected of it, what its probes have shown, and what is excused. */
final class Bench {
    private final Workers workers;
    private final Options options;
    private final Release release;
    private final Examiner examiner;
    private final Probes probes;
    private final Recognition recognition = new Recognition();

    Bench(Workers workers, Options options) {
        this.workers = workers;
        this.options = options;
        this.release = options.expectation().release().orElse(workers.server().release());
        if (routes().isEmpty()
                && options.scope().checks().stream()
                        .allMatch(check -> check.route().isPresent())) {
            workers.stop("none of the chosen checks can run on this server");
        }
        Profile expected = expected();
        this.examiner = new Examiner(options.scope().checks(), expected);
        boolean covered =
                Profile.lines().stream().anyMatch(line -> line.product().equals(release.product()));
        this.probes = Probes.ask(workers, expected, covered, routes(), this::mayProbe);
        probes.departures().forEach(departure -> excuse(departure, expected));
    }

    private Profile expected() {
        Set<String> only = options.scope().only();
        boolean askedFor = only.contains("XDELEX") || only.contains("XACKDEL");
        return askedFor ? Profile.of(release).with(Feature.DELETE_POLICIES, true) : Profile.of(release);
    }

    private boolean mayProbe(Switch probed) {
        boolean defect = probed instanceof Quirk quirk && quirk.isDefect();
        return !defect || !options.expectation().strict() || accepted(probed).isPresent();
    }

    /** Only a switch that its probe has shown is excused, so that a mere likeness to one is still new. */
    private void excuse(Sighting departure, Profile expected) {
        Switch shown = departure.cause().orElseThrow();
        Optional<Case> known = shown instanceof Quirk quirk && expected.has(quirk)
                ? Optional.of(Probes.asCase(quirk))
                : Optional.empty();
        accepted(shown)
                .or(() -> known)
                .ifPresent(stored -> recognition.learn(new Recognition.Known(stored, departure, true)));
    }

    private Optional<Case> accepted(Switch cause) {
        return options.expectation().baseline().stream()
                .filter(stored -> stored.id().equals(cause.id()))
                .findFirst();
    }

    /** Runs a script, and gives what is wrong in it for a server that is held to this profile. */
    List<Sighting> show(Script script, Profile held) {
        return workers.run(script)
                .map(trace -> examiner.examine(trace, held).sightings())
                .orElse(List.of());
    }

    Subject subject() {
        ServerInfo server = workers.server();
        return new Subject(
                server.name(),
                server.version(),
                release.product() + "-" + release.version(),
                probes.profile(),
                server.source(),
                server.digest(),
                server.substitution());
    }

    /** The copies that the chosen checks compare and that the server can make. */
    Set<Route> routes() {
        return workers.routes(options.scope().checks());
    }

    Workers workers() {
        return workers;
    }

    Options options() {
        return options;
    }

    Release release() {
        return release;
    }

    Examiner examiner() {
        return examiner;
    }

    Probes probes() {
        return probes;
    }

    Recognition recognition() {
        return recognition;
    }
}
