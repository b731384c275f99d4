package dev.xcheck.campaign;

import dev.xcheck.campaign.Examiner.Examination;
import dev.xcheck.check.Latitude;
import dev.xcheck.finding.Case;
import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Subject;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Release;
import dev.xcheck.model.profile.Switch;
import dev.xcheck.script.Ability;
import dev.xcheck.script.Level;
import dev.xcheck.script.Route;
import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;
import dev.xcheck.target.ServerInfo;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Stream;

/** A server under test: what is expected of it, what its probes have shown, and what is excused. */
final class Bench {
    private final Workers workers;
    private final Options options;
    private final Release release;
    private final Examiner examiner;
    private final Probes probes;
    private final Vocabulary vocabulary;
    private final Optional<Contrast> contrast;
    private final List<Sighting> departures;
    private final Recognition recognition = new Recognition();
    private final Set<String> notices = new ConcurrentSkipListSet<>();

    Bench(Workers workers, Options options) {
        this.workers = workers;
        this.options = options;
        this.release = options.expectation().release().orElse(workers.server().release());
        workers.fitting().avoidCrashesOf(options.expectation());
        if (Arrays.stream(CheckKind.values()).noneMatch(this::runs)) {
            workers.stop("none of the chosen checks can run on this server");
        }
        Profile expected = expected();
        this.examiner = new Examiner(options.scope().checks(), expected, latitude());
        boolean covered =
                Profile.lines().stream().anyMatch(line -> line.product().equals(release.product()));
        this.probes = Probes.ask(workers, expected, latitude(), covered, routes(), this::mayProbe);
        this.vocabulary = workers.server().level() == Level.PORTABLE
                ? Vocabulary.ask(workers, probes.profile())
                : Vocabulary.WHOLE;
        this.contrast = workers.reference().map(this::contrastWith);
        this.departures = contrast.map(second -> second.ofSwitches(this)).orElse(probes.departures());
        departures.forEach(departure -> excuse(departure, expected));
    }

    private Contrast contrastWith(Workers second) {
        Bench reference = new Bench(second, options.withBaseline(List.of()));
        return new Contrast(
                reference,
                Optional.of(new Upgrade(workers, second, reference.probes.profile()))
                        .filter(upgrade -> runs(CheckKind.UPGRADE)));
    }

    /** Whether the check is chosen, and can run here. */
    boolean runs(CheckKind check) {
        boolean possible = check == CheckKind.UPGRADE
                ? workers.reference().isPresent() && !workers.missing().containsKey(Ability.RESTORE)
                : check.route().stream().allMatch(routes()::contains);
        return possible && options.scope().checks().contains(check);
    }

    /** This bench, and that of the second server if there is one. */
    Stream<Bench> sides() {
        return Stream.concat(Stream.of(this), contrast.map(Contrast::reference).stream());
    }

    /** Whether the server is held to a second one, so that what releases are known to do excuses nothing. */
    boolean isContrasted() {
        return contrast.isPresent();
    }

    /** Why the script cannot run here, or would tell nothing. */
    Optional<String> obstacle(Script script) {
        return workers.lacking(script)
                .or(() -> contrast.filter(second -> !second.isUnderstoodByBoth(script, this))
                        .map(second -> "only one of the two servers has its commands"));
    }

    /** The switches that are not as expected. */
    List<Sighting> departures() {
        return departures;
    }

    /** What was wrong where a probe had neither answer, or a command is missing. */
    List<Sighting> oddAnswers() {
        Stream<Sighting> odd = sides().flatMap(side ->
                Stream.concat(side.vocabulary.refusals().stream(), side.probes.thirdAnswers().stream()));
        return isContrasted()
                ? odd.map(Sighting::script)
                        .distinct()
                        .flatMap(script -> show(script, probes.profile()).stream())
                        .toList()
                : odd.toList();
    }

    /** The probe of a switch, held to the answer that the server does not give. */
    Optional<Sighting> demonstrate(Switch probed) {
        Profile other = probes.profile().with(probed, !probes.profile().has(probed));
        Examiner thorough = new Examiner(EnumSet.allOf(CheckKind.class), other, latitude());
        return Probes.script(probed, routes())
                .flatMap(workers::run)
                .flatMap(trace -> Probes.blame(probed, thorough.examine(trace, other)));
    }

    private Latitude latitude() {
        if (workers.server().level() == Level.PORTABLE) {
            return Latitude.LAYOUT;
        }
        List<Release> lines = Profile.lines().stream()
                .filter(line -> line.product().equals(release.product()))
                .toList();
        boolean newer = !lines.isEmpty()
                && lines.stream()
                        .allMatch(line -> release.major() > line.major()
                                || (release.major() == line.major() && release.minor() > line.minor()));
        return newer ? Latitude.ADDITIONS : Latitude.NONE;
    }

    /**
     * Whether a sighting that resembles a minimum is taken for that bug unshrunk. Another implementation differs in
     * nearly every script, and to shrink them all would take hours.
     */
    boolean goesByLikeness() {
        return workers.server().level() == Level.PORTABLE;
    }

    private Profile expected() {
        Set<String> only = options.scope().only();
        boolean askedFor = only.contains("XDELEX") || only.contains("XACKDEL");
        return askedFor ? Profile.of(release).with(Feature.DELETE_POLICIES, true) : Profile.of(release);
    }

    private boolean mayProbe(Switch probed) {
        boolean defect = probed instanceof Quirk quirk && quirk.isDefect();
        return !defect
                || !options.expectation().strict()
                || accepted(probed.id()).isPresent();
    }

    /** Only a switch that its probe has shown is excused, so that a mere likeness to one is still new. */
    private void excuse(Sighting departure, Profile expected) {
        Switch shown = departure.cause().orElseThrow();
        Optional<Case> known = shown instanceof Quirk quirk && expected.has(quirk) && !isContrasted()
                ? Optional.of(Probes.asCase(quirk))
                : Optional.empty();
        accepted(departure.gone() ? Filing.goneId(shown.id()) : shown.id())
                .or(() -> known)
                .ifPresent(stored -> recognition.learn(new Recognition.Known(stored, departure, true)));
    }

    private Optional<Case> accepted(String id) {
        return options.expectation().baseline().stream()
                .filter(stored -> stored.id().equals(id))
                .findFirst();
    }

    /** What is wrong in the trace of a server that is held to this profile. */
    Examination examine(Trace trace, Profile held) {
        Examination examination = examiner.examine(trace, isContrasted() ? probes.profile() : held);
        notices.addAll(examination.judgement().notices());
        return contrast.map(second -> second.apply(trace.script(), examination)).orElse(examination);
    }

    /** Runs a script, and gives what is wrong in it for a server that is held to this profile. */
    List<Sighting> show(Script script, Profile held) {
        return workers.run(script)
                .map(trace -> examine(trace, held).sightings())
                .orElse(List.of());
    }

    Subject subject() {
        ServerInfo server = workers.server();
        return new Subject(
                server.name(),
                server.version(),
                release.product() + "-" + release.version(),
                probes.profile(),
                server.level(),
                server.source(),
                server.digest(),
                server.substitution(),
                contrast.map(second -> second.reference().subject()));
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

    List<String> untested() {
        return contrast.map(Contrast::untested).orElse(List.of());
    }

    List<String> notices() {
        return List.copyOf(notices);
    }

    Probes probes() {
        return probes;
    }

    Vocabulary vocabulary() {
        return vocabulary;
    }

    Recognition recognition() {
        return recognition;
    }
}
