package dev.xcheck.generate.scenarios;

import dev.xcheck.generate.builder.Plan;
import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.TimeArguments;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.state.NodeLimits;
import dev.xcheck.script.Capability;
import dev.xcheck.script.Repeats;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A stream that is longer than the limits which commands set themselves: a hundred nodes' worth of entries for a
 * {@code ~} trim, and a thousand records for XAUTOCLAIM. It is filled once, and each trim gets a copy.
 */
public final class LargeStreamScenario {
    private static final String SOURCE = "s";
    private static final String COPY = "t";
    private static final int NODES_A_TRIM = 100;
    private static final int RECORDS_A_SCAN = 1_000;

    /** @param limit the entries that a trim removes by default, or that no such default may keep it from */
    private record Layout(int nodeEntries, int nodeBytes, int limit) {}

    /**
     * The default; no limit on entries, which counts as the default; a higher one; and one node above the default
     * limit.
     */
    private static final List<Layout> LAYOUTS = List.of(
            new Layout(100, 4_096, 100 * NODES_A_TRIM),
            new Layout(0, 1_024, 100 * NODES_A_TRIM),
            new Layout(103, 0, 103 * NODES_A_TRIM),
            new Layout(10_010, 0, 10_010));

    private LargeStreamScenario() {}

    /** The turn picks the node limits. */
    public static Script script(Plan plan, Rng rng, Script blank, int turn) {
        Layout layout = LAYOUTS.get(plan.can(Capability.CONFIG) ? turn % LAYOUTS.size() : 0);
        int entries = layout.limit() + rng.between(210, 290);
        List<Step> steps = new ArrayList<>(List.of(
                Step.Command.of("MULTI"),
                new Step.Repeat(entries, Step.Command.of("XADD", SOURCE, Step.Repeat.COUNTER + "-0", "f", "v")),
                Step.Command.of("EXEC")));
        for (List<Object> options : trims(plan, layout.limit(), entries)) {
            steps.add(Step.Command.of("COPY", SOURCE, COPY, "REPLACE"));
            steps.add(
                    rng.percent(60)
                            ? Step.Command.of("XTRIM", COPY, options)
                            : Step.Command.of("XADD", COPY, options, entries + 1, "f", "v"));
            steps.add(Step.Command.of("XLEN", COPY));
        }
        steps.addAll(List.of(
                Step.Command.of("DEL", COPY),
                Step.Command.of("XTRIM", SOURCE, "MAXLEN", rng.around(RECORDS_A_SCAN) + 2),
                Step.Command.of("XGROUP", "CREATE", SOURCE, "g", 0),
                Step.Command.of("XREADGROUP", "GROUP", "g", "c", "STREAMS", SOURCE, ">"),
                Step.Command.of("XAUTOCLAIM", SOURCE, "g", "d", TimeArguments.HOUR, 0),
                Step.Command.of("XAUTOCLAIM", SOURCE, "g", "d", TimeArguments.HOUR, entries - RECORDS_A_SCAN + 1)));
        steps.removeIf(step -> step instanceof Step.Command && !plan.allows(step.name()));
        return new Script(
                new Settings(Settings.of(new NodeLimits(layout.nodeEntries(), layout.nodeBytes())), Set.of()),
                blank.protocol(),
                Repeats.unrolled(steps));
    }

    /** Trims that want less than the limit, just the limit and more, with the default, another limit, and none. */
    private static List<List<Object>> trims(Plan plan, int limit, int entries) {
        List<List<Object>> trims = new ArrayList<>(List.of(
                List.of("MAXLEN", "~", 0),
                List.of("MINID", "~", entries),
                List.of("MAXLEN", "~", entries - limit + 1),
                List.of("MINID", "~", limit + 1),
                List.of("MAXLEN", "~", 0, "LIMIT", 0),
                List.of("MINID", "~", entries, "LIMIT", entries - NODES_A_TRIM),
                List.of("MAXLEN", 1),
                List.of("MINID", entries)));
        if (plan.has(Feature.DELETE_POLICIES) && plan.has(Feature.TRIM_POLICIES)) {
            trims.addAll(List.of(
                    List.of("MAXLEN", "~", 0, "DELREF"),
                    List.of("MINID", "~", entries, "ACKED"),
                    List.of("MAXLEN", 1, "ACKED")));
        }
        return trims;
    }
}
