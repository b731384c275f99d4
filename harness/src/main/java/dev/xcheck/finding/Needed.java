package dev.xcheck.finding;

import dev.xcheck.script.Script;
import java.util.Arrays;
import java.util.List;

/**
 * The steps without which a defect does not show, written {@code XGROUP SETID + XDEL, XCLAIM LASTID}: any one of the
 * alternatives between commas, with all of its shapes.
 */
public record Needed(List<List<Shape>> alternatives) {
    public static final Needed NOTHING = new Needed(List.of());

    /** Reads the header, or throws {@link IllegalArgumentException}. */
    public static Needed parse(String text) {
        return new Needed(Arrays.stream(text.split(",", -1))
                .map(all ->
                        Arrays.stream(all.split(" \\+ ", -1)).map(Shape::parse).toList())
                .toList());
    }

    /** The script without any step of the first shape in each alternative. */
    public Script removedFrom(Script script) {
        return script.withSteps(script.steps().stream()
                .filter(step ->
                        alternatives.stream().noneMatch(all -> all.get(0).isWithin(Shape.of(step))))
                .toList());
    }

    public boolean isMetBy(Script script) {
        List<Shape> shapes = script.steps().stream().map(Shape::of).toList();
        return alternatives.stream()
                .anyMatch(all -> all.stream().allMatch(needed -> shapes.stream().anyMatch(needed::isWithin)));
    }
}
