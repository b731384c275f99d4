package dev.xcheck.campaign;

import dev.xcheck.campaign.QuirkAttribution.CheckedTrace;
import dev.xcheck.finding.Fingerprint;
import dev.xcheck.finding.Mismatch;
import dev.xcheck.finding.Mismatch.Evidence;
import dev.xcheck.finding.Severity;
import dev.xcheck.finding.Suppression;
import dev.xcheck.finding.Suppressions;
import dev.xcheck.finding.Tolerance;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.profile.Switch;
import dev.xcheck.script.RoundTrip;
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
final class DifferentialOracle {
    private final ProbedServer target;
    private final ProbedServer reference;
    private final Optional<UpgradeRun> upgrade;

    DifferentialOracle(ProbedServer target, ProbedServer reference, boolean checksUpgrades) {
        this.target = target;
        this.reference = reference;
        this.upgrade = checksUpgrades
                ? Optional.of(new UpgradeRun(target.workers(), reference.workers(), reference.profile()))
                : Optional.empty();
    }

    ProbedServer reference() {
        return reference;
    }

    /** A sighting for each switch that only one of the servers has. */
    List<Failure> ofSwitches(Set<RoundTrip> roundTrips) {
        return Switch.all().stream()
                .filter(reference.probes().decided()::contains)
                .filter(target.probes().decided()::contains)
                .filter(probed ->
                        reference.profile().has(probed) != target.profile().has(probed))
                .flatMap(probed -> ofSwitch(probed, roundTrips).stream())
                .toList();
    }

    private Optional<Failure> ofSwitch(Switch probed, Set<RoundTrip> roundTrips) {
        boolean gone = reference.profile().has(probed);
        if (probed instanceof Feature) {
            return target.demonstrate(probed, roundTrips)
                    .map(shown -> gone ? shown : shown.showing(shown.mismatch().withSeverity(Severity.UNSUPPORTED)));
        }
        return (gone
                        ? reference.demonstrate(probed, roundTrips).map(Failure::ofReference)
                        : target.demonstrate(probed, roundTrips))
                .filter(shown -> isUnderstoodByBoth(shown.script()));
    }

    /** Where either server gave a probe an odd answer, and the other did not do the same. */
    List<Failure> oddAnswers() {
        return Stream.concat(target.oddAnswers().stream(), reference.oddAnswers().stream())
                .map(Failure::script)
                .distinct()
                .flatMap(script -> target.workers().run(script).stream())
                .flatMap(trace -> check(trace).failures().stream())
                .toList();
    }

    /** The defects of a feature that only one server has are no change in behaviour. */
    boolean isUnderstoodByBoth(Script script) {
        return script.keywords()
                .allMatch(word ->
                        reference.profile().knows(word) == target.profile().knows(word));
    }

    /** Runs the script of one of the target's traces on the second server too, and keeps what tells the two apart. */
    CheckedTrace check(Trace onTarget) {
        Script script = onTarget.script();
        Optional<Trace> trace = reference.workers().run(upgrade.isPresent() ? UpgradeRun.withDumps(script) : script);
        CheckedTrace own = target.attribution().check(onTarget, target.profile());
        if (trace.isEmpty()) { // The run may have been stopped because this very script ended the target.
            return new CheckedTrace(
                    own.failures().stream().filter(Failure::isFault).toList(),
                    own.checkResult().upTo(0, List.of()));
        }
        CheckedTrace other =
                reference.attribution().check(trace.get().upTo(script.steps().size()), reference.profile());
        List<Failure> onlyOwn = unshared(own, other);
        List<Failure> onlyOther = unshared(other, own);
        List<Failure> failures = new ArrayList<>();
        onlyOwn.stream()
                .filter(one ->
                        one.isFault() || isClearOf(onlyOther, one.mismatch().step()))
                .map(one -> expecting(onlyOther, one))
                .forEach(failures::add);
        onlyOther.stream()
                .filter(one -> isClearOf(onlyOwn, one.mismatch().step() + 1))
                .map(Failure::ofReference)
                .forEach(failures::add);
        Suppressions log = new Suppressions();
        log.note(
                Suppression.Kind.TOLERATED,
                Tolerance.SHARED_WITH_REFERENCE.reason(),
                own.failures().size() + other.failures().size() - failures.size(),
                () -> Stream.concat(own.failures().stream(), other.failures().stream())
                        .map(one -> script.steps().get(one.mismatch().step()))
                        .findFirst()
                        .orElseThrow());
        upgrade.ifPresent(check -> failures.addAll(check.check(script, trace.get(), log)));
        failures.sort(Comparator.comparingInt(one -> one.mismatch().step()));
        return new CheckedTrace(
                failures, own.checkResult().upTo(other.checkResult().steps(), log.all()));
    }

    /** What one server got wrong, in the steps for which the other was checked too and did not do the same. */
    private static List<Failure> unshared(CheckedTrace one, CheckedTrace other) {
        return one.failures().stream()
                .filter(failure -> failure.isFault()
                        || failure.mismatch().step() < other.checkResult().steps())
                .filter(failure -> other.failures().stream()
                        .noneMatch(twin -> CaseBuilder.isSame(failure.mismatch(), twin.mismatch())))
                .toList();
    }

    /** After a mistake of its own, a server is no longer compared in every field, and may only seem to be right. */
    private static boolean isClearOf(List<Failure> others, int step) {
        return others.stream()
                .noneMatch(other -> other.mismatch().step() < step
                        && Fingerprint.OfReplyShape.of(other.mismatch()).isEmpty());
    }

    /** Where both are wrong, each in its own way, what is expected is the second server's value. */
    private static Failure expecting(List<Failure> others, Failure own) {
        Evidence seen = own.mismatch().evidence();
        return others.stream()
                .map(Failure::mismatch)
                .filter(other -> other.step() == own.mismatch().step())
                .map(Mismatch::evidence)
                .filter(other ->
                        other.query().equals(seen.query()) && other.path().equals(seen.path()))
                .findFirst()
                .map(other -> own.showing(own.mismatch().withValues(other.actual(), seen.actual())))
                .orElse(own);
    }

    Optional<String> untested() {
        return upgrade.flatMap(UpgradeRun::refusal);
    }
}
