package dev.xcheck.oracle;

import dev.xcheck.cases.Case;
import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Severity;
import dev.xcheck.check.Suppressions;
import dev.xcheck.check.Tolerance;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Switch;
import dev.xcheck.result.ServerDescription;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import dev.xcheck.target.Workers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The oracle of {@code --against}: compares the target with a second server. Each is checked against the model under
 * its own switches, which takes care of clocks and automatic IDs. They differ where their switches do, and where only
 * one of them differs from the model.
 *
 * @param showsSwitches whether a script fails for each differing switch that it reaches. Otherwise its probe does
 */
record DifferentialOracle(
        Workers workers, ProbedServer target, ProbedServer reference, UpgradeRun upgrade, boolean showsSwitches)
        implements Oracle {
    DifferentialOracle(Workers workers, ProbedServer target, ProbedServer reference) {
        this(workers, target, reference, new UpgradeRun(target.pool(), reference.pool(), reference.profile()), false);
    }

    @Override
    public Oracle withoutProbes() {
        return new DifferentialOracle(workers, target, reference, upgrade, true);
    }

    @Override
    public List<ProbedServer> servers() {
        return List.of(target, reference);
    }

    @Override
    public ServerDescription description() {
        return target.description(Optional.of(reference.description(Optional.empty())));
    }

    @Override
    public Optional<ProbedServer> heldToItsRelease() {
        return Optional.empty();
    }

    @Override
    public Set<CheckKind> possibleChecks() {
        return EnumSet.allOf(CheckKind.class);
    }

    @Override
    public Optional<String> obstacle(Case stored, boolean shouldFail) {
        if (shouldFail && stored.harmsLaterScripts()) {
            return Optional.of("its harm would outlast it");
        }
        return showsSwitches || isUnderstoodByBoth(stored.script())
                ? Optional.empty()
                : Optional.of("only one of the two servers has its commands");
    }

    /** A defect that both servers have does not show. */
    @Override
    public boolean wouldShow(Case stored, boolean accepted) {
        return accepted && stored.isOnlyOnReference();
    }

    @Override
    public String lacking() {
        return "not in both servers";
    }

    /** A failure for each switch that only one of the servers has. */
    @Override
    public List<Failure> departures() {
        Set<RoundTrip> roundTrips = roundTrips();
        return differing()
                .flatMap(probed -> ofSwitch(probed, roundTrips).stream())
                .toList();
    }

    private Stream<Switch> differing() {
        return Switch.all().stream()
                .filter(reference.probes().decided()::contains)
                .filter(target.probes().decided()::contains)
                .filter(probed ->
                        reference.profile().has(probed) != target.profile().has(probed));
    }

    /**
     * A failure for each of those switches that has made a difference in these traces. A quirk is shown on the server
     * that has it.
     */
    private Stream<Failure> reached(Trace onTarget, CheckedTrace own, Trace onReference, CheckedTrace other) {
        Predicate<Switch> isGone =
                probed -> probed instanceof Quirk && reference.profile().has(probed);
        return Stream.concat(
                new ReachedSwitches(target, onTarget, own)
                        .among(differing().filter(isGone.negate()).toList()),
                new ReachedSwitches(reference, onReference, other)
                        .among(differing().filter(isGone).toList())
                        .map(Failure::ofReference));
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

    /** The probes to which only one of the servers gave an unexpected answer. */
    @Override
    public List<Failure> oddAnswers() {
        return Stream.concat(target.oddAnswers().stream(), reference.oddAnswers().stream())
                .map(Failure::script)
                .distinct()
                .flatMap(script -> workers.run(script).stream())
                .flatMap(trace -> check(trace, target.profile()).failures().stream())
                .toList();
    }

    /** Whether both have the feature that the switch is about. Otherwise its defects are no change in behaviour. */
    private boolean isUnderstoodByBoth(Script script) {
        return script.keywords()
                .allMatch(word ->
                        reference.profile().knows(word) == target.profile().knows(word));
    }

    /** Runs the script of one of the target's traces on the second server too, and keeps what tells the two apart. */
    @Override
    public CheckedTrace check(Trace onTarget, Profile held) {
        boolean upgrades = runs(CheckKind.UPGRADE);
        Script script = onTarget.script();
        Optional<Trace> trace = reference.pool().run(upgrades ? UpgradeRun.withDumps(script) : script);
        CheckedTrace own = target.check(onTarget, target.profile());
        if (trace.isEmpty()) { // The run may have been stopped because this very script ended the target.
            return new CheckedTrace(
                    own.failures().stream().filter(Failure::isFault).toList(),
                    own.result().upTo(0, List.of()));
        }
        // A second server at the portable level may have added a step of its own.
        List<Step> ran = trace.get().script().steps();
        int alike = (int) IntStream.range(0, script.steps().size())
                .takeWhile(index -> index < ran.size()
                        && ran.get(index).equals(script.steps().get(index)))
                .count();
        CheckedTrace other = reference.check(trace.get().upTo(alike), reference.profile());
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
        Stream.concat(own.failures().stream(), other.failures().stream())
                .limit((long) own.failures().size() + other.failures().size() - failures.size())
                .forEach(shared -> log.tolerate(
                        Tolerance.SHARED_WITH_REFERENCE,
                        script,
                        shared.mismatch().step()));
        if (upgrades) {
            failures.addAll(upgrade.check(script, trace.get(), log));
        }
        if (showsSwitches) {
            reached(onTarget, own, trace.get().upTo(alike), other).forEach(failures::add);
        }
        failures.sort(Comparator.comparingInt(one -> one.mismatch().step()));
        return new CheckedTrace(failures, own.result().upTo(other.result().steps(), log.all()));
    }

    /** The failures of one server that the other did not have, in the steps for which both were checked. */
    private static List<Failure> unshared(CheckedTrace one, CheckedTrace other) {
        return one.failures().stream()
                .filter(failure -> failure.isFault()
                        || failure.mismatch().step() < other.result().steps())
                .filter(failure -> other.failures().stream()
                        .noneMatch(twin -> failure.mismatch().isSameAs(twin.mismatch())))
                .toList();
    }

    /** Whether the other server was still compared in full. After a failure of its own, some fields are skipped. */
    private static boolean isClearOf(List<Failure> others, int step) {
        return others.stream()
                .noneMatch(other ->
                        other.mismatch().step() < step && !other.mismatch().isOfReplyShape());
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

    @Override
    public List<String> untested() {
        return upgrade.untested();
    }
}
