package dev.xcheck.campaign;

import dev.xcheck.campaign.Examiner.Examination;
import dev.xcheck.finding.Identity;
import dev.xcheck.finding.Mismatch;
import dev.xcheck.finding.Mismatch.Evidence;
import dev.xcheck.finding.Severity;
import dev.xcheck.finding.Suppression;
import dev.xcheck.finding.Suppressions;
import dev.xcheck.finding.Tolerance;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.profile.Switch;
import dev.xcheck.script.Route;
import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Holds a server to what a second one does. Each is judged by the model under its own switches, which takes care of
 * clocks and automatic IDs; they differ where their switches do, and where only one of them leaves the model.
 */
final class Contrast {
    private final Side target;
    private final Side reference;
    private final Optional<Upgrade> upgrade;

    Contrast(Side target, Side reference, boolean checksUpgrades) {
        this.target = target;
        this.reference = reference;
        this.upgrade = checksUpgrades
                ? Optional.of(new Upgrade(target.workers(), reference.workers(), reference.profile()))
                : Optional.empty();
    }

    Side reference() {
        return reference;
    }

    /** A sighting for each switch that only one of the servers has. */
    List<Sighting> ofSwitches(Set<Route> routes) {
        return Switch.all().stream()
                .filter(reference.probes().decided()::contains)
                .filter(target.probes().decided()::contains)
                .filter(probed ->
                        reference.profile().has(probed) != target.profile().has(probed))
                .flatMap(probed -> ofSwitch(probed, routes).stream())
                .toList();
    }

    private Optional<Sighting> ofSwitch(Switch probed, Set<Route> routes) {
        boolean gone = reference.profile().has(probed);
        if (probed instanceof Feature) {
            return target.demonstrate(probed, routes)
                    .map(shown -> gone ? shown : shown.showing(shown.mismatch().withSeverity(Severity.UNSUPPORTED)));
        }
        return (gone
                        ? reference.demonstrate(probed, routes).map(Sighting::ofReference)
                        : target.demonstrate(probed, routes))
                .filter(shown -> isUnderstoodByBoth(shown.script()));
    }

    /** Where either server gave a probe an odd answer, and the other did not do the same. */
    List<Sighting> oddAnswers() {
        return Stream.concat(target.oddAnswers().stream(), reference.oddAnswers().stream())
                .map(Sighting::script)
                .distinct()
                .flatMap(script -> target.workers().run(script).stream())
                .flatMap(trace -> examine(trace).sightings().stream())
                .toList();
    }

    /** The defects of a feature that only one server has are no change in behaviour. */
    boolean isUnderstoodByBoth(Script script) {
        return script.keywords()
                .allMatch(word ->
                        reference.profile().knows(word) == target.profile().knows(word));
    }

    /** Runs the script of one of the target's traces on the second server too, and keeps what tells the two apart. */
    Examination examine(Trace onTarget) {
        Script script = onTarget.script();
        Optional<Trace> trace = reference.workers().run(upgrade.isPresent() ? Upgrade.withDumps(script) : script);
        Examination own = target.examiner().examine(onTarget, target.profile());
        if (trace.isEmpty()) { // The run may have been stopped because this very script ended the target.
            return new Examination(
                    own.sightings().stream().filter(Sighting::isFault).toList(),
                    own.judgement().upTo(0, List.of()));
        }
        Examination other =
                reference.examiner().examine(trace.get().upTo(script.steps().size()), reference.profile());
        List<Sighting> onlyOwn = unshared(own, other);
        List<Sighting> onlyOther = unshared(other, own);
        List<Sighting> sightings = new ArrayList<>();
        onlyOwn.stream()
                .filter(one ->
                        one.isFault() || isClearOf(onlyOther, one.mismatch().step()))
                .map(one -> expecting(onlyOther, one))
                .forEach(sightings::add);
        onlyOther.stream()
                .filter(one -> isClearOf(onlyOwn, one.mismatch().step() + 1))
                .map(Sighting::ofReference)
                .forEach(sightings::add);
        Suppressions log = new Suppressions();
        log.note(
                Suppression.Kind.TOLERATED,
                Tolerance.SHARED_WITH_REFERENCE.reason(),
                own.sightings().size() + other.sightings().size() - sightings.size(),
                () -> Stream.concat(own.sightings().stream(), other.sightings().stream())
                        .map(one -> script.steps().get(one.mismatch().step()))
                        .findFirst()
                        .orElseThrow());
        upgrade.ifPresent(check -> sightings.addAll(check.examine(script, trace.get(), log)));
        sightings.sort(Comparator.comparingInt(one -> one.mismatch().step()));
        return new Examination(sightings, own.judgement().upTo(other.judgement().steps(), log.all()));
    }

    /** What one server got wrong, in the steps for which the other was checked too and did not do the same. */
    private static List<Sighting> unshared(Examination one, Examination other) {
        return one.sightings().stream()
                .filter(sighting -> sighting.isFault()
                        || sighting.mismatch().step() < other.judgement().steps())
                .filter(sighting -> other.sightings().stream()
                        .noneMatch(twin -> Filing.isSame(sighting.mismatch(), twin.mismatch())))
                .toList();
    }

    /** After a mistake of its own, a server is no longer compared in every field, and may only seem to be right. */
    private static boolean isClearOf(List<Sighting> others, int step) {
        return others.stream()
                .noneMatch(other -> other.mismatch().step() < step
                        && Identity.OfTrait.of(other.mismatch()).isEmpty());
    }

    /** Where both are wrong, each in its own way, what is expected is the second server's value. */
    private static Sighting expecting(List<Sighting> others, Sighting own) {
        Evidence seen = own.mismatch().evidence();
        return others.stream()
                .map(Sighting::mismatch)
                .filter(other -> other.step() == own.mismatch().step())
                .map(Mismatch::evidence)
                .filter(other ->
                        other.query().equals(seen.query()) && other.path().equals(seen.path()))
                .findFirst()
                .map(other -> own.showing(own.mismatch().withValues(other.actual(), seen.actual())))
                .orElse(own);
    }

    Optional<String> untested() {
        return upgrade.flatMap(Upgrade::refusal);
    }
}
