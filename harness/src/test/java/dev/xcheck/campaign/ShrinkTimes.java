package dev.xcheck.campaign;

import dev.xcheck.finding.Shard;
import dev.xcheck.generate.Generator;
import dev.xcheck.generate.Plan;
import dev.xcheck.target.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Times the confirming and shrinking of what a strict run sights, for the benchmark. */
public final class ShrinkTimes {
    /** So that one frequent bug does not stand for all. */
    private static final int MOST_OF_A_LEAD = 3;

    public record Shrink(String lead, int stepsBefore, int stepsAfter, double seconds) {}

    private ShrinkTimes() {}

    public static List<Shrink> of(Target target, long seed, int scripts) {
        List<Shrink> shrinks = new ArrayList<>();
        Map<String, Integer> seen = new HashMap<>();
        try (Workers workers = new Workers(target, 1)) {
            Bench bench = new Bench(workers, Runs.options(1, Shard.WHOLE, true));
            Plan plan = PlanBuilder.plan(bench, false, untested -> {}).orElseThrow();
            for (int index = 0; index < scripts; index++) {
                for (Failure failure : bench.show(Generator.script(plan, seed, index), plan.profile())) {
                    if (seen.merge(failure.dedupKey(), 1, Integer::sum) <= MOST_OF_A_LEAD) {
                        shrinks.add(shrink(failure, bench));
                    }
                }
            }
        }
        return shrinks;
    }

    private static Shrink shrink(Failure failure, Bench bench) {
        long start = System.nanoTime();
        Minimizer.Result result =
                Minimizer.minimize(failure, bench, new HashMap<>()).orElseThrow();
        return new Shrink(
                failure.dedupKey(),
                failure.script().steps().size(),
                result.smallest().script().steps().size(),
                (System.nanoTime() - start) / 1e9);
    }
}
