package dev.xcheck.campaign;

import dev.xcheck.generate.Generator;
import dev.xcheck.generate.Plan;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** Generates and checks scripts a round at a time. What a round shows is dealt with before the next begins. */
final class Generation {
    private static final int FIRST_ROUND = 8;
    private static final int LARGEST_ROUND = 256;

    /** Every script may bring a lead to follow, and the time is looked at only between rounds. */
    private static final int LARGEST_PORTABLE_ROUND = 32;

    /** More than this in one round only burn time: a hang costs a whole timeout. */
    private static final int HANGS_A_ROUND = 2;

    private final Bench bench;
    private final Plan plan;
    private final Budget budget;
    private final Ledger ledger;
    private final Steering steering;
    private long next;
    private int roundSize = FIRST_ROUND;

    Generation(Bench bench, Ledger ledger, Steering steering, Plan plan, Budget budget) {
        this.bench = bench;
        this.ledger = ledger;
        this.steering = steering;
        this.plan = plan;
        this.budget = budget;
        this.next = bench.options().shard().index();
    }

    boolean hasNext() {
        return next < budget.scripts() && !isOver();
    }

    List<Checked> nextRound() {
        List<Long> indexes = new ArrayList<>();
        for (;
                indexes.size() < roundSize && next < budget.scripts();
                next += bench.options().shard().count()) {
            indexes.add(next);
        }
        roundSize = Math.min(bench.goesByLikeness() ? LARGEST_PORTABLE_ROUND : LARGEST_ROUND, 2 * roundSize);
        AtomicInteger hangs = new AtomicInteger();
        Profile held = held();
        List<Checked> round = bench.workers().map(indexes, index -> check(index, held, hangs)).stream()
                .flatMap(Optional::stream)
                .toList();
        if (hangs.get() >= HANGS_A_ROUND) {
            ledger.leaveOut("some generated scripts: the server kept hanging");
        }
        ledger.count(round.stream().map(Checked::tally).toList());
        return round;
    }

    /** Fuzzing imitates a release's own defect once it has found it, and does not diagnose it anew in every script. */
    private Profile held() {
        Profile held = plan.profile();
        for (Quirk quirk : Quirk.values()) {
            if (plan.liveClock()
                    && quirk.isDefect()
                    && bench.sides().allMatch(side -> side.standard().profile().has(quirk))
                    && ledger.hasFoundNew(quirk.id())) {
                held = held.with(quirk, true);
            }
        }
        return held;
    }

    private Optional<Checked> check(long index, Profile held, AtomicInteger hangs) {
        if (isOver() || hangs.get() >= HANGS_A_ROUND) {
            return Optional.empty();
        }
        Script script = Generator.script(plan, budget.seed(), index);
        return steering.steer(script, index).flatMap(bench.workers()::run).map(trace -> {
            trace.fault()
                    .filter(fault -> fault.kind() == Trace.Fault.Kind.HANG)
                    .ifPresent(hang -> hangs.incrementAndGet());
            return Checked.of(index, trace, bench.examine(trace, held));
        });
    }

    private boolean isOver() {
        return bench.workers().isStopped() || budget.isOver(ledger.seconds());
    }
}
