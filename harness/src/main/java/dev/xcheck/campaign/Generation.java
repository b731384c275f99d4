package dev.xcheck.campaign;

import dev.xcheck.finding.Tally;
import dev.xcheck.generate.Generator;
import dev.xcheck.generate.Plan;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Generates and checks scripts a round at a time. What a round shows is dealt with before the next begins. */
final class Generation {
    private static final int FIRST_ROUND = 8;
    private static final int LARGEST_ROUND = 256;

    /** Enough to share a round among the threads. A server is sent a batch with no pause between its scripts. */
    private static final int BATCHES_A_ROUND = 32;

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
        List<List<Long>> batches = batches(indexes, Math.max(1, roundSize / BATCHES_A_ROUND));
        roundSize = Math.min(bench.goesByLikeness() ? LARGEST_PORTABLE_ROUND : LARGEST_ROUND, 2 * roundSize);
        AtomicInteger hangs = new AtomicInteger();
        Profile held = held();
        List<Checked> round = bench.workers().map(batches, batch -> check(batch, held, hangs)).stream()
                .flatMap(List::stream)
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

    private static List<List<Long>> batches(List<Long> indexes, int size) {
        return IntStream.iterate(0, from -> from < indexes.size(), from -> from + size)
                .mapToObj(from -> indexes.subList(from, Math.min(from + size, indexes.size())))
                .toList();
    }

    private List<Checked> check(List<Long> batch, Profile held, AtomicInteger hangs) {
        List<Long> indexes = new ArrayList<>();
        List<Script> scripts = new ArrayList<>();
        for (int i = 0; i < batch.size() && !isOver(); i++) {
            long index = batch.get(i);
            steering.steer(Generator.script(plan, budget.seed(), index), index)
                    .flatMap(bench.workers()::fit)
                    .ifPresent(script -> {
                        indexes.add(index);
                        scripts.add(script);
                    });
        }
        List<Checked> checked = new ArrayList<>();
        while (checked.size() < scripts.size() && mayGoOn(hangs)) {
            for (Trace trace : bench.workers().runSome(scripts.subList(checked.size(), scripts.size()))) {
                trace.fault()
                        .filter(fault -> fault.kind() == Trace.Fault.Kind.HANG)
                        .ifPresent(hang -> hangs.incrementAndGet());
                checked.add(Checked.of(indexes.get(checked.size()), trace, bench.examine(trace, held)));
            }
        }
        if (hangs.get() >= HANGS_A_ROUND) {
            ledger.count(scripts.subList(checked.size(), scripts.size()).stream()
                    .map(Tally::ofSkipped)
                    .toList());
        }
        return checked;
    }

    private boolean mayGoOn(AtomicInteger hangs) {
        return !isOver() && hangs.get() < HANGS_A_ROUND;
    }

    private boolean isOver() {
        return bench.workers().isStopped() || budget.isOver(ledger.seconds());
    }
}
