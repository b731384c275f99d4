package dev.xcheck.tools.export;

import dev.xcheck.check.Difference;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.ReplyParser;
import dev.xcheck.result.Finding;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.Step;
import java.math.BigInteger;
import java.util.List;
import java.util.regex.Pattern;

/** Judges what redis-cli has printed for a finding's commands, as a reader would: by the last reply. */
record CliOutput(Finding finding, String output) {
    /** The numbers of a list are aligned, so its first has up to two spaces before it. */
    private static final Pattern FIRST_LINE = Pattern.compile(" {0,2}1[)#] |[^ \\d]");

    boolean showsBug() {
        List<String> last = lastReply();
        if (output.lines().anyMatch(line -> line.startsWith("Error: "))) {
            return true;
        } else if (Symptom.of(finding).isOfConnection()) {
            return !last.equals(List.of("PONG"));
        } else if (finding.signature().check().isFault()) {
            return false;
        }
        Evidence evidence = finding.evidence();
        String shown = String.join("\n", evidence.path().equals(ReplyPath.WHOLE) ? last : atPath(last));
        String expected = String.join("\n", evidence.expected().lines());
        String actual = String.join("\n", evidence.actual().lines());
        if (shown.equals(expected) || shown.equals(actual)) {
            return shown.equals(actual);
        }
        // It is neither, so it holds a time.
        return withoutNumbers(expected).equals(withoutNumbers(actual))
                ? distance(shown, actual).compareTo(distance(shown, expected)) < 0
                : !withoutNumbers(shown).equals(withoutNumbers(expected));
    }

    private List<String> lastReply() {
        List<String> lines = output.lines().toList();
        int first = lines.size() - 1;
        while (first > 0 && !FIRST_LINE.matcher(lines.get(first)).lookingAt()) {
            first--;
        }
        return lines.subList(first, lines.size());
    }

    private List<String> atPath(List<String> lines) {
        return ReplyParser.lines(lines, finding.script().protocol(), Step.Command.of("XINFO"))
                .flatMap(finding.evidence().path()::in)
                .orElse(Difference.ABSENT)
                .lines();
    }

    private static String withoutNumbers(String text) {
        return text.replaceAll("\\d+", "N");
    }

    private static BigInteger distance(String one, String other) {
        return digits(one).subtract(digits(other)).abs();
    }

    private static BigInteger digits(String text) {
        return new BigInteger("0" + text.replaceAll("\\D", ""));
    }
}
