package dev.xcheck.report.html;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.Chunk;
import com.github.difflib.patch.DeltaType;
import dev.xcheck.text.TextFormat;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** An expected and an actual value, each in parts, with those picked out that the other lacks. */
record SideBySide(List<Part> expected, List<Part> actual) {
    /** A space belongs to the token before it, or any two values would have tokens in common. */
    private static final Pattern TOKEN = Pattern.compile("(?:[\\w.-]+|.) ?", Pattern.DOTALL);

    private static final int LEAD_IN = 400;
    private static final int LONGEST = 1_200;

    record Part(String text, boolean differs) {}

    /** Long values are shown from a little before their first difference. */
    static SideBySide of(String expected, String actual) {
        int from = Math.max(0, Arrays.mismatch(expected.toCharArray(), actual.toCharArray()) - LEAD_IN);
        List<AbstractDelta<String>> deltas = DiffUtils.diff(tokens(expected, from), tokens(actual, from), true)
                .getDeltas();
        return new SideBySide(parts(deltas, AbstractDelta::getSource), parts(deltas, AbstractDelta::getTarget));
    }

    private static List<String> tokens(String value, int from) {
        String shown = (from > 0 ? "..." : "") + TextFormat.shortened(value.substring(from), LONGEST);
        return TOKEN.matcher(shown).results().map(MatchResult::group).toList();
    }

    private static List<Part> parts(
            List<AbstractDelta<String>> deltas, Function<AbstractDelta<String>, Chunk<String>> probed) {
        return deltas.stream()
                .map(delta ->
                        new Part(String.join("", probed.apply(delta).getLines()), delta.getType() != DeltaType.EQUAL))
                .filter(part -> !part.text().isEmpty())
                .toList();
    }
}
