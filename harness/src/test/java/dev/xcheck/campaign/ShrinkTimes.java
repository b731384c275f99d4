package dev.xcheck.campaign;

import dev.xcheck.finding.RunListener;
import dev.xcheck.finding.RunMode;
import dev.xcheck.finding.Shard;
import dev.xcheck.generate.Generator;
import dev.xcheck.generate.Plan;
import dev.xcheck.script.Trace;
import dev.xcheck.target.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Times the confirming and shrinking of what a strict run finds, for the benchmark. */
public final class ShrinkTimes {
    /** So that one frequent bug does not stand for all. */
    private static final int MOST_OF_A_KIND = 3;

    public record Shrink(String lead, int stepsBefore, int stepsAfter, double seconds) {}

    private ShrinkTimes() {}

    public static List<Shrink> of(Target target, long seed, int scripts) {
        List<Shrink> shrinks = new ArrayList<>();
        Map<String, Integer> seen = new HashMap<>();
        try (Workers workers = new Workers(target, 1)) {
            Triage triage = new Campaign(workers, Runs.options(1, Shard.WHOLE, true), RunListener.SILENT)
                    .start(RunMode.GATE, Budget.NONE)
                    .triage();
            Plan plan = new PlanBuilder(triage.oracle(), triage.recorder())
                    .plan(false)
                    .orElseThrow();
            for (int index = 0; index < scripts; index++) {
                Optional<Trace> run = workers.run(Generator.script(plan, seed, index));
                for (Failure failure : run.map(trace ->
                                triage.oracle().check(trace, plan.profile()).failures())
                        .orElse(List.of())) {
                    if (seen.merge(Fingerprint.dedupKey(failure), 1, Integer::sum) <= MOST_OF_A_KIND) {
                        shrinks.add(shrink(failure, triage));
                    }
                }
            }
        }
        return shrinks;
    }

    private static Shrink shrink(Failure failure, Triage triage) {
        long start = System.nanoTime();
        Minimizer.Result result = new Minimizer(
                        failure,
                        triage.oracle(),
                        triage.knownIssues(),
                        triage.avoidance().harmfulBeyond(failure),
                        new HashMap<>())
                .minimize()
                .orElseThrow();
        return new Shrink(
                Fingerprint.dedupKey(failure),
                failure.script().steps().size(),
                result.smallest().script().steps().size(),
                (System.nanoTime() - start) / 1e9);
    }
}
