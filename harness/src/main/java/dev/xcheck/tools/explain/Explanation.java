package dev.xcheck.tools.explain;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.CaseReader;
import dev.xcheck.io.Resources;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Release;
import dev.xcheck.script.BadInputException;
import dev.xcheck.script.Script;
import dev.xcheck.script.Simulation;
import dev.xcheck.text.TextFormat;
import java.util.List;
import java.util.stream.Stream;

/**
 * A script to explain, the release to show beside intended behaviour, the index of the step to open at, and the time of
 * the first.
 */
public record Explanation(Case stored, Release beside, int step, long start) {
    private static final Release USUAL = Profile.release("redis-8.2.3");
    private static final int MOST_STEPS = 2_000;

    /** Each further release costs another pass through the script. */
    private static final int MOST_STEPS_FOR_EVERY_RELEASE = 200;

    public Explanation {
        long steps = stored.script().commands().count();
        if (steps > MOST_STEPS) {
            throw new BadInputException(
                    "explain takes at most " + TextFormat.count(MOST_STEPS, "step") + ", and this makes "
                            + TextFormat.count(steps, "step") + "; take a part of it, or shrink it first");
        }
    }

    /** Beside Redis 8.2.3, unless the case is about a defect that only other releases have. */
    public static Explanation of(Case stored) {
        return of(
                stored,
                Stream.concat(Stream.of(USUAL), Profile.lines().stream())
                        .filter(stored.known()::contains)
                        .findFirst()
                        .orElse(USUAL));
    }

    public static Explanation of(Case stored, Release beside) {
        return new Explanation(stored, beside, stored.step().orElse(0), Simulation.START);
    }

    public Explanation startingAt(long millis) {
        return new Explanation(stored, beside, step, millis);
    }

    public static Case example() {
        return CaseReader.read("example", Resources.text("tools/explain/example.case"));
    }

    /** The page, which needs nothing else. */
    public String toHtml() {
        return ExplainPage.of(this).toHtml();
    }

    public Script script() {
        return stored.script();
    }

    List<Release> releases() {
        Stream<Release> others =
                script().steps().size() <= MOST_STEPS_FOR_EVERY_RELEASE ? Profile.lines().stream() : Stream.empty();
        return Stream.concat(Stream.of(beside), others).distinct().toList();
    }

    /** Opens at its last step, and drops what the case said of the old script. */
    public Explanation withScript(Script changed) {
        return new Explanation(
                Case.of("Your script", changed),
                beside,
                Math.max(0, changed.steps().size() - 1),
                start);
    }
}
