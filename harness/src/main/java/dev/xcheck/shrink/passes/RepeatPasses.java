package dev.xcheck.shrink.passes;

import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import java.util.stream.Stream;

/** Passes that shrink a repeat as a number. */
final class RepeatPasses {
    private RepeatPasses() {}

    /** Lowers every repeat to the same share, since each may work on what another has made; or else this one alone. */
    static Stream<Script> fewer(ScriptDraft draft, int step) {
        if (!(draft.step(step) instanceof Step.Repeat repeat)) {
            return Stream.empty();
        }
        Script halved = draft.script()
                .withSteps(draft.script().steps().stream()
                        .map(other -> other instanceof Step.Repeat each
                                ? new Step.Repeat((each.times() + 1) / 2, each.command())
                                : other)
                        .toList());
        return Stream.concat(
                Stream.of(halved),
                ValuePasses.below(repeat.times())
                        .filter(times -> times > 0)
                        .mapToObj(times -> draft.with(step, new Step.Repeat((int) times, repeat.command()))));
    }
}
