package dev.xcheck.campaign;

import dev.xcheck.campaign.Examiner.Examination;
import dev.xcheck.check.Latitude;
import dev.xcheck.finding.Case;
import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Subject;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Switch;
import dev.xcheck.script.Ability;
import dev.xcheck.script.Route;
import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;
import java.util.Arrays;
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
    private final Recognition recognition = new Recognition();
    private final Set<String> notices = new ConcurrentSkipListSet<>();

    Bench(Workers workers, Options options) {
        this.options = options;
        this.target = Side.probe(workers, options);
        this.contrast = workers.reference()
                .map(second -> new Contrast(target, Side.probe(second, options), runs(CheckKind.UPGRADE)));
        this.departures = contrast.map(both -> both.ofSwitches(routes()))
                .orElse(target.probes().departures());
        departures.forEach(this::excuse);
        if (Arrays.stream(CheckKind.values()).noneMatch(this::runs)) {
            workers.stop("none of the chosen checks can run on this server");
        }
    }

    /** Only a switch that its probe has shown is excused, so that a mere likeness to one is still new. */
    private void excuse(Sighting departure) {
        Switch shown = departure.cause().orElseThrow();
        Optional<Case> known =
                shown instanceof Quirk quirk && target.standard().profile().has(quirk) && !isContrasted()
                        ? Optional.of(Probes.asCase(quirk))
                        : Optional.empty();
        options.expectation()
                .accepted(departure.gone() ? Filing.goneId(shown.id()) : shown.id())
                .or(() -> known)
                .ifPresent(stored -> recognition.learn(new Recognition.Known(stored, departure, true)));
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

    /**
     * Whether a sighting that resembles a minimum is taken for that bug unshrunk. Another implementation differs in
     * nearly every script, and to shrink them all would take hours.
     */
    boolean goesByLikeness() {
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

    Recognition recognition() {
        return recognition;
    }

    List<String> notices() {
        return List.copyOf(notices);
    }
}
