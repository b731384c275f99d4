package dev.xcheck.generate;

import dev.xcheck.generate.builder.KeyWorkload;
import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.builder.SwarmFeature;
import dev.xcheck.generate.builder.WeightedChoice;
import dev.xcheck.generate.commands.AddCommands;
import dev.xcheck.generate.scenarios.Action;
import dev.xcheck.generate.scenarios.LongListScenario;
import dev.xcheck.generate.scenarios.ReferenceQueryScenario;
import dev.xcheck.script.Capability;
import java.util.ArrayList;
import java.util.List;

/** Composes an ordinary script: its workloads take turns adding steps until it is long enough. */
final class ScriptComposer {
    private static final List<Integer> LENGTHS = List.of(10, 20, 30, 40, 60, 60, 80, 100, 140, 200);

    /** For scripts whose steps are slow, or whose state is large and so costs much to dump. */
    private static final int SHORT = 40;

    private static final int LONGEST_PORTABLE = 60;

    /**
     * A final check costs the same however many keys it compares, and misses what later steps have overwritten. So such
     * a script gets many short workloads, enough that each step's dump covers only its own keys.
     */
    private static final int WORKLOADS_FOR_A_FINAL_CHECK = 10;

    private static final int STEPS_A_WORKLOAD = 22;

    private record Part(KeyWorkload workload, WeightedChoice<Action> actions) {}

    private ScriptComposer() {}

    /** @param hasFinalCheck whether a copy is made in the end that costs the same however many keys it has */
    static void compose(ScriptBuilder builder, RoundTripSchedule schedule, boolean hasFinalCheck, boolean expiring) {
        Rng rng = builder.rng();
        int workloads = hasFinalCheck && !goesStepByStep(builder) ? WORKLOADS_FOR_A_FINAL_CHECK : 1;
        int length = workloads > 1 ? workloads * STEPS_A_WORKLOAD : length(builder, schedule);
        List<Part> parts = workloads(builder, workloads, expiring);
        if (parts.isEmpty()) {
            return;
        }
        if (rng.has(SwarmFeature.LONG_STREAM)) {
            builder.selectWorkload(parts.get(0).workload());
            LongListScenario.flood(builder);
        }

        int start = builder.size();
        // Each turn sends a step or more, unless the plan leaves it nothing to send.
        for (int turn = 0; turn < 4 * length && builder.size() - start < length; turn++) {
            Part part = parts.get(turn % parts.size());
            builder.selectWorkload(part.workload());
            part.actions().draw(builder.rng()).perform(builder);
            schedule.addDueSteps(builder, 100 * (builder.size() - start) / length);
        }
        if (workloads == 1 && !builder.clientMode().hasSeveralClients() && rng.percent(50)) {
            builder.pickKey();
            ReferenceQueryScenario.whole(builder);
        }
        AddCommands.closeByClock(builder);
    }

    /** Without those that the plan leaves nothing to do. */
    private static List<Part> workloads(ScriptBuilder builder, int workloads, boolean expiring) {
        KeyWorkload main = builder.workload();
        List<Part> parts = new ArrayList<>();
        for (int number = 0; number < workloads; number++) {
            builder.selectWorkload(number == 0 ? main : main.beside(builder.plan(), number));
            parts.add(new Part(builder.workload(), Action.table(builder, number == 0, expiring)));
        }
        parts.removeIf(part -> part.actions().isEmpty());
        return parts;
    }

    private static boolean goesStepByStep(ScriptBuilder builder) {
        return builder.clientMode().hasSeveralClients() || builder.plan().can(Capability.DATABASES);
    }

    private static int length(ScriptBuilder builder, RoundTripSchedule schedule) {
        Rng rng = builder.rng();
        boolean slow = goesStepByStep(builder)
                || rng.has(SwarmFeature.LONG_STREAM)
                || rng.has(SwarmFeature.LARGE_VALUE)
                || rng.has(SwarmFeature.GAUGED);
        // A copy costs the same however little there is to compare.
        int most = slow ? SHORT : Math.max(rng.pick(LENGTHS), schedule.isCostly() ? 2 * SHORT : 0);
        most = builder.plan().portable() ? Math.min(most, LONGEST_PORTABLE) : most;
        return rng.between(most / 2, most);
    }
}
