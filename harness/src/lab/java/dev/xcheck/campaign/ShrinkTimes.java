package dev.xcheck.campaign;

import dev.xcheck.generate.Generator;
import dev.xcheck.generate.builder.Plan;
import dev.xcheck.oracle.Failure;
import dev.xcheck.result.RunListener;
import dev.xcheck.result.RunMode;
import dev.xcheck.result.Shard;
import dev.xcheck.script.Trace;
import dev.xcheck.target.Target;
import dev.xcheck.target.Workers;
import dev.xcheck.triage.Fingerprint;
import dev.xcheck.triage.Triage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Times the confirming and shrinking of what a strict run finds, for the benchmark. */
public final class ShrinkTimes {
    /** So that one frequent bug does not stand for all. */
    private static final int MOST_OF_A_KIND = 3;

    public record Shrink(String dedupKey, int stepsBefore, int stepsAfter, double seconds) {}

    private ShrinkTimes() {}

    public static List<Shrink> of(Target target, long seed, int scripts) {
        List<Shrink> shrinks = new ArrayList<>();
        Map<String, Integer> seen = new HashMap<>();
        try (Workers workers = new Workers(target, 1)) {
            Campaign campaign = new Campaign(workers, Runs.options(1, Shard.WHOLE, true), RunListener.SILENT);
            Supplier<Triage> fresh =
                    () -> campaign.start(RunMode.SHRINK, Budget.NONE).triage();
            Triage triage = fresh.get();
            Plan plan = new PlanBuilder(triage.oracle(), triage.recorder())
                    .plan(false)
                    .orElseThrow();
            for (int index = 0; index < scripts; index++) {
                Optional<Trace> run = workers.run(Generator.script(plan, seed, index));
                for (Failure failure : run.map(trace ->
                                triage.oracle().check(trace, plan.profile()).failures())
                        .orElse(List.of())) {
                    if (seen.merge(Fingerprint.dedupKey(failure), 1, Integer::sum) <= MOST_OF_A_KIND) {
                        shrinks.add(shrink(failure, fresh.get()));
                    }
                }
            }
        }
        return shrinks;
    }

    private static Shrink shrink(Failure failure, Triage triage) {
        long start = System.nanoTime();
        triage.minimizeFirst(List.of(failure));
        return new Shrink(
                Fingerprint.dedupKey(failure),
                failure.script().steps().size(),
                triage.recorder().findings().get(0).script().steps().size(),
                (System.nanoTime() - start) / 1e9);
    }
}
