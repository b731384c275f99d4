package dev.xcheck.script;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A condition on a script's steps, written {@code XGROUP SETID + XDEL, XCLAIM LASTID}: any one of the alternatives
 * between commas, with a step for each of its patterns.
 */
public record RequiredSteps(List<List<StepPattern>> alternatives) {

    /** Reads the header, or throws {@link IllegalArgumentException}. */
    public static RequiredSteps parse(String text) {
        return new RequiredSteps(Arrays.stream(text.split(",", -1))
                .map(all -> Arrays.stream(all.split(" \\+ ", -1))
                        .map(StepPattern::parse)
                        .toList())
                .toList());
    }

    /** The script without any step of the first pattern in each alternative. */
    public Script removedFrom(Script script) {
        return script.withSteps(script.steps().stream()
                .filter(step -> !beginsAnAlternative(step))
                .toList());
    }

    private boolean beginsAnAlternative(Step step) {
        for (List<StepPattern> all : alternatives) {
            if (isWithin(all.get(0), step)) {
                return true;
            }
        }
        return false;
    }

    /** The script, changed so that it no longer meets the condition. The turn picks whose steps are dropped. */
    public Script avoidedIn(Script script, long turn) {
        List<Script> ways = isMetBy(script) ? withoutEach(script).toList() : List.of(script);
        return ways.get(Math.floorMod(turn, ways.size()));
    }

    /** The script without the first pattern of each alternative, then without the second, and so on. */
    private Stream<Script> withoutEach(Script script) {
        int longest = alternatives.stream().mapToInt(List::size).max().orElse(0);
        return IntStream.range(0, longest)
                .mapToObj(place -> new RequiredSteps(alternatives.stream()
                        .map(all -> List.of(all.get(Math.min(place, all.size() - 1))))
                        .toList()))
                .map(part -> part.removedFrom(script));
    }

    public boolean isMetBy(Script script) {
        return alternatives.stream().anyMatch(all -> all.stream().allMatch(needed -> isWithinAStep(needed, script)));
    }

    private static boolean isWithinAStep(StepPattern pattern, Script script) {
        for (Step step : script.steps()) {
            if (isWithin(pattern, step)) {
                return true;
            }
        }
        return false;
    }

    /** This runs for every generated step, so the name, which rules out most, is compared first. */
    private static boolean isWithin(StepPattern pattern, Step step) {
        boolean otherCommand =
                step instanceof Step.Command command && !command.name().equals(pattern.command());
        return !otherCommand && pattern.isWithin(StepPattern.of(step));
    }
}
