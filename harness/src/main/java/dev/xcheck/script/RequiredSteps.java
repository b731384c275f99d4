package dev.xcheck.script;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Steps that a script may hold, written {@code XGROUP SETID + XDEL, XCLAIM LASTID}: any one of the
 * alternatives between commas, with all of its shapes.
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

    /** The script without any step of the first shape in each alternative. */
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

    /**
     * The script as it is, unless it has these steps. The turn decides which kind of them it loses, so that each is
     * tested.
     */
    public Script avoidedIn(Script script, long turn) {
        List<Script> ways = isMetBy(script) ? withoutEach(script).toList() : List.of(script);
        return ways.get(Math.floorMod(turn, ways.size()));
    }

    /** The script without the first shape of each alternative, then without the second, and so on. */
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

    /** Every generated step comes this way, and few have the right name, so that is looked at first. */
    private static boolean isWithin(StepPattern pattern, Step step) {
        boolean otherCommand =
                step instanceof Step.Command command && !command.name().equals(pattern.command());
        return !otherCommand && pattern.isWithin(StepPattern.of(step));
    }
}
