package dev.xcheck.shrink.passes;

import static java.util.function.Predicate.not;

import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Passes for scripts that wait. Each run of such a script takes long, so these drop much at once. */
final class WaitPasses {
    private static final int LONG_MILLIS = 200;

    private WaitPasses() {}

    /** Drops or halves a long wait, which makes each later run quicker. */
    static Stream<Script> shorter(ScriptDraft draft, int step) {
        return draft.step(step) instanceof Step.Wait wait && wait.millis() >= LONG_MILLIS
                ? Stream.of(draft.without(step, step + 1), draft.with(step, new Step.Wait(wait.millis() / 2)))
                : Stream.empty();
    }

    /** Puts one wait in place of several: without the steps between them, or after those. */
    static Stream<Script> joined(ScriptDraft draft) {
        List<Step> steps = draft.script().steps();
        // The last step may be a wait that only looks at the state.
        List<Integer> waits = IntStream.range(0, draft.last())
                .filter(step -> steps.get(step) instanceof Step.Wait)
                .boxed()
                .toList();
        if (waits.size() < 2) {
            return Stream.empty();
        }
        int first = waits.get(0);
        int end = waits.get(waits.size() - 1) + 1;
        Step all = new Step.Wait(waits.stream()
                .mapToInt(step -> ((Step.Wait) steps.get(step)).millis())
                .sum());
        List<Step> between = steps.subList(first, end).stream()
                .filter(not(Step.Wait.class::isInstance))
                .toList();
        return Stream.of(
                        List.of(all),
                        Stream.concat(between.stream(), Stream.of(all)).toList())
                .map(middle -> draft.script().withSteps(ScriptEdits.splice(steps, first, end, middle)));
    }
}
