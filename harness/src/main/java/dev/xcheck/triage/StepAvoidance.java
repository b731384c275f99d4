package dev.xcheck.triage;

import static java.util.stream.Collectors.toSet;

import dev.xcheck.cases.Case;
import dev.xcheck.check.Severity;
import dev.xcheck.check.Suppressions;
import dev.xcheck.model.profile.Release;
import dev.xcheck.model.profile.Trigger;
import dev.xcheck.oracle.Failure;
import dev.xcheck.oracle.ProbedServer;
import dev.xcheck.script.RequiredSteps;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepPattern;
import dev.xcheck.target.TriggerGuard;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * Removes two kinds of step from generated scripts: those that corrupt the server, and most of those that end scripts
 * early, so that the bugs behind them are reached.
 */
public final class StepAvoidance {
    /** One script in this many is left as it is. A prime, so that every shard has its share. */
    private static final int UNTOUCHED = 5;

    private static final int LEAST_FAILURES = 10;
    private static final int LEAST_PERCENT_OF_SCRIPTS = 2;

    private final Set<StepPattern> avoided = ConcurrentHashMap.newKeySet();
    /** With the reason for each. */
    private final Map<RequiredSteps, String> banned = new LinkedHashMap<>();

    private final CasePolicy cases;
    private final RunRecorder recorder;
    private volatile TriggerGuard guard = TriggerGuard.NONE;

    public StepAvoidance(CasePolicy cases, RunRecorder recorder) {
        this.cases = cases;
        this.recorder = recorder;
        cases.expectation().cases().stream()
                .filter(stored -> cases.oracle().isOfRelease(stored)
                        && cases.expectation().mayExcuse(stored.id()))
                .forEach(this::guardAgainst);
    }

    /**
     * Removes from every script the steps that a case says to avoid. A server that survives such a step can die of it
     * in a later script, which would be a false alarm.
     */
    public synchronized void ban(Case stored) {
        stored.header(Case.Header.AVOID).ifPresent(steps -> {
            String reason = steps + ": avoided, for the known defect " + stored.id();
            banned.putIfAbsent(RequiredSteps.parse(steps), reason);
            recorder.leaveOut(reason);
        });
    }

    /**
     * Keeps scripts clear of the case's trigger if that corrupts the server. The same goes for a load that fails only
     * on releases which were never run: the words of its failure are unknown, so it would be reported as new.
     */
    public void guardAgainst(Case stored) {
        boolean neverSeen = Release.NEWEST_RUN.stream().noneMatch(stored.known()::contains);
        stored.trigger()
                .filter(trigger -> trigger.harm() == Trigger.Harm.CORRUPTION || neverSeen)
                .ifPresent(trigger -> {
                    Set<Trigger> triggers = EnumSet.of(trigger);
                    triggers.addAll(guard.triggers());
                    guard = new TriggerGuard(
                            triggers,
                            cases.oracle().servers().stream()
                                    .map(ProbedServer::profile)
                                    .collect(toSet()));
                });
    }

    public Set<Trigger> triggers() {
        return guard.triggers();
    }

    /** Data that cannot be loaded harms only a script that loads some. */
    public TriggerGuard guardFor(Script script) {
        return script.hasRoundTrip()
                ? guard
                : guard.except(guard.triggers().stream()
                        .filter(trigger -> trigger.harm() == Trigger.Harm.UNLOADABLE)
                        .collect(toSet()));
    }

    /** Matches the shrinker's candidates that would do a known harm which the original script does not. */
    Predicate<Script> harmfulBeyond(Failure failure) {
        TriggerGuard others = guardFor(failure.script()).except(failure.triggers());
        List<RequiredSteps> harmful = cases.expectation().cases().stream()
                .filter(cases::shouldFail)
                .flatMap(stored -> stored.header(Case.Header.AVOID).stream())
                .map(RequiredSteps::parse)
                .filter(steps -> !steps.isMetBy(failure.script()))
                .toList();
        return candidate ->
                others.setOffBy(candidate).isPresent() || harmful.stream().anyMatch(steps -> steps.isMetBy(candidate));
    }

    /** Starts to avoid a step of this minimum if its bug ends many scripts, or crashes the server on invalid input. */
    void consider(Failure minimal, int failures) {
        long scripts = recorder.stats().scripts();
        boolean frequent = failures >= LEAST_FAILURES && failures * 100L >= scripts * LEAST_PERCENT_OF_SCRIPTS;
        if (frequent || (minimal.isFault() && minimal.failingPattern().isMalformed())) {
            avoid(minimal);
        }
    }

    /** Avoids the last step of the minimum that does more than set up, unless checking goes on past it anyway. */
    public void avoid(Failure minimal) {
        if (cases.oracle().fidelity().isRedisDerived()
                && minimal.cause().isEmpty()
                && minimal.mismatch().severity().isAtLeast(Severity.DATA)
                && minimal.mismatch().signature().check().roundTrip().isEmpty()
                && !minimal.check().isOfSideEffect()) {
            minimal.upToMismatch().steps().stream()
                    .map(StepPattern::of)
                    .filter(pattern -> !pattern.isSetUp())
                    .reduce((earlier, later) -> later)
                    .ifPresent(avoided::add);
        }
    }

    public Script avoidIn(Script generated, long index, Suppressions log) {
        Script script = generated;
        for (Map.Entry<RequiredSteps, String> ban : bans().entrySet()) {
            script = counted(script, ban.getKey().avoidedIn(script, index), ban.getValue(), log);
        }
        if (index % UNTOUCHED != 0 && !avoided.isEmpty()) {
            Script clear = new RequiredSteps(avoided.stream().map(List::of).toList()).removedFrom(script);
            script = counted(script, clear, "steps that a known or a frequent bug needs, in four scripts of five", log);
        }
        return script;
    }

    private synchronized Map<RequiredSteps, String> bans() {
        return new LinkedHashMap<>(banned);
    }

    private static Script counted(Script whole, Script left, String reason, Suppressions log) {
        if (left.steps().size() < whole.steps().size()) {
            Set<Step> kept = new HashSet<>(left.steps());
            whole.steps().stream().filter(step -> !kept.contains(step)).forEach(step -> log.leaveOut(reason, step));
        }
        return left;
    }
}
