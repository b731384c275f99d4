package dev.xcheck.campaign;

import static java.util.stream.Collectors.toSet;

import dev.xcheck.check.Suppressions;
import dev.xcheck.generate.Generator;
import dev.xcheck.generate.builder.Plan;
import dev.xcheck.generate.scenarios.FollowUpScenario;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.oracle.CheckedTrace;
import dev.xcheck.oracle.Failure;
import dev.xcheck.oracle.Oracle;
import dev.xcheck.result.Finding;
import dev.xcheck.result.RunStats;
import dev.xcheck.result.Shard;
import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;
import dev.xcheck.triage.RunRecorder;
import dev.xcheck.triage.ScriptResult;
import dev.xcheck.triage.StepAvoidance;
import dev.xcheck.triage.Triage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Generates and checks scripts in rounds, so that what one round has shown can steer the next. */
final class ScriptRounds {
    private static final int FIRST_ROUND = 8;
    private static final int LARGEST_ROUND = 256;

    /** Enough to share a round among the threads. A server is sent a batch with no pause between its scripts. */
    private static final int BATCHES_A_ROUND = 32;

    /** Another implementation can fail every script, and the deadline is checked only between rounds. */
    private static final int LARGEST_PORTABLE_ROUND = 32;

    /** More than this in one round only burn time: a hang costs a whole timeout. */
    private static final int HANGS_A_ROUND = 2;

    /** A script that has yet to be made, and the index under which its findings are listed. */
    private record Planned(long index, Supplier<Script> script) {}

    /** A script that is ready to run, with what has been left out of it. */
    private record Adapted(long index, Script script, Suppressions log) {}

    private final Oracle oracle;
    private final Shard shard;
    private final Plan plan;
    private final Budget budget;
    private final RunRecorder recorder;
    private final StepAvoidance avoidance;
    private long next;
    private int roundSize;

    ScriptRounds(Triage triage, Plan plan, Budget budget, Shard shard) {
        this.oracle = triage.oracle();
        this.recorder = triage.recorder();
        this.avoidance = triage.avoidance();
        this.plan = plan;
        this.budget = budget;
        this.shard = shard;
        this.next = shard.index(); // The shortest of many failures is quick to shrink, and its minimum spares the
        // shrinking of
        // most others.
        roundSize = oracle.fidelity().isRedisDerived() || budget.time().isPresent() ? FIRST_ROUND : LARGEST_ROUND;
    }

    boolean hasNext() {
        return next < budget.scripts() && !isOver();
    }

    /** The indexes of the next round's scripts. */
    List<Long> next() {
        List<Long> indexes = new ArrayList<>();
        for (; indexes.size() < roundSize && next < budget.scripts(); next += shard.count()) {
            indexes.add(next);
        }

        roundSize = Math.min(
                oracle.fidelity().isRedisDerived() || budget.time().isEmpty() ? LARGEST_ROUND : LARGEST_PORTABLE_ROUND,
                2 * roundSize);
        return indexes;
    }

    /** Whether the script waits, and is too slow to run or to shrink for others to wait for it. */
    boolean isSlow(long index) {
        return Generator.waits(plan, index);
    }

    /** Runs and checks these scripts. {@code imitated} are defects that need not be reported again. */
    List<ScriptResult> check(List<Long> indexes, Set<Quirk> imitated) {
        return checkAll(
                indexes.stream()
                        .map(index -> new Planned(index, () -> Generator.script(plan, budget.seed(), index)))
                        .toList(),
                imitated);
    }

    /** The same for the scripts that follow this finding up. */
    List<ScriptResult> followUp(Finding finding, Set<Quirk> imitated) {
        return checkAll(
                FollowUpScenario.of(finding.script(), plan)
                        .map(script -> new Planned(finding.provenance().index(), () -> script))
                        .toList(),
                imitated);
    }

    private List<ScriptResult> checkAll(List<Planned> scripts, Set<Quirk> imitated) {
        List<List<Planned>> batches = batches(scripts, Math.max(1, scripts.size() / BATCHES_A_ROUND));
        AtomicInteger hangs = new AtomicInteger();
        Profile held = new Profile(Stream.concat(plan.profile().switches().stream(), imitated.stream())
                .collect(toSet()));
        List<ScriptResult> round = oracle.workers().map(batches, batch -> check(batch, held, hangs)).stream()
                .flatMap(List::stream)
                .toList();
        if (hangs.get() >= HANGS_A_ROUND) {
            recorder.leaveOut("some generated scripts: the server kept hanging");
        }
        recorder.count(round.stream().map(ScriptResult::stats).toList());
        recorder.account(round);
        return round;
    }

    private static List<List<Planned>> batches(List<Planned> scripts, int size) {
        return IntStream.iterate(0, from -> from < scripts.size(), from -> from + size)
                .mapToObj(from -> scripts.subList(from, Math.min(from + size, scripts.size())))
                .toList();
    }

    private List<ScriptResult> check(List<Planned> batch, Profile held, AtomicInteger hangs) {
        List<ScriptResult> checked = new ArrayList<>();
        Deque<Adapted> waiting = new ArrayDeque<>();
        for (int i = 0; i < batch.size() && !isOver(); i++) {
            long index = batch.get(i).index();
            Suppressions log = new Suppressions();
            adapt(batch.get(i).script().get(), index, log)
                    .ifPresentOrElse(
                            script -> waiting.add(new Adapted(index, script, log)),
                            () -> checked.add(ScriptResult.skipped(index, RunStats.NONE, log)));
        }
        while (!waiting.isEmpty() && mayGoOn(hangs)) {
            for (Trace trace : oracle.workers()
                    .runSome(waiting.stream().map(Adapted::script).toList())) {
                hangs.addAndGet(trace.hangs() ? 1 : 0);
                Adapted ran = waiting.remove();
                checked.add(result(ran, trace, held));
            }
        }
        if (hangs.get() >= HANGS_A_ROUND) {
            for (Adapted skipped : waiting) {
                skipped.log().leaveOut("scripts that were skipped, since the server kept hanging", skipped.script(), 0);
                checked.add(ScriptResult.skipped(skipped.index(), RunStats.ofSkipped(skipped.script()), skipped.log()));
            }
        }
        return checked;
    }

    /** A script that runs alone has no deferred dump, and so shows which step has harmed a key that it does not name. */
    private ScriptResult result(Adapted ran, Trace trace, Profile held) {
        CheckedTrace checked = oracle.check(trace, held);
        if (checked.failures().stream().anyMatch(Failure::isInUnnamedKey)) {
            Trace alone = oracle.workers().run(ran.script()).orElse(trace);
            CheckedTrace again = oracle.check(alone, held);
            if (again.failures().stream().anyMatch(Failure::isInUnnamedKey)) {
                return ScriptResult.of(ran.index(), alone, again, ran.log());
            }
        }
        return ScriptResult.of(ran.index(), trace, checked, ran.log());
    }

    /** Dropping one step can make another set off a trigger, so the trigger guard runs last. */
    private Optional<Script> adapt(Script generated, long index, Suppressions log) {
        return oracle.workers()
                .adapt(avoidance.avoidIn(generated, index, log), log)
                .map(script -> avoidance.guardFor(script).without(script, log))
                .flatMap(script -> oracle.workers().adapt(script, log))
                .filter(script -> !script.steps().isEmpty());
    }

    private boolean mayGoOn(AtomicInteger hangs) {
        return !isOver() && hangs.get() < HANGS_A_ROUND;
    }

    private boolean isOver() {
        return oracle.workers().whyStopped().isPresent() || budget.isOver(recorder.seconds());
    }
}
