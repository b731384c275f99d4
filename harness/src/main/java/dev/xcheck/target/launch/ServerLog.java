package dev.xcheck.target.launch;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What a server has logged, and what that says about a crash. */
public record ServerLog(String text) {
    /** How much of the end of a log is looked at. */
    public static final int MAX_CHARS = 1 << 20;

    private static final int MAX_LINE_CHARS = 300;
    private static final int REPORT_LINES = 60;

    /** Why a server died. It is {@code asserted} if the words name one bug, as a signal's number does not. */
    public record Cause(String words, boolean asserted) {}

    private record Clue(Pattern pattern, String words, boolean asserted) {
        Clue(String pattern, String words, boolean asserted) {
            this(Pattern.compile(pattern), words, asserted);
        }

        Optional<Cause> in(String log) {
            Matcher found = pattern.matcher(log);
            if (!found.find()) {
                return Optional.empty();
            }
            String cause = pattern.matcher(found.group()).replaceFirst(words);
            return Optional.of(new Cause(asserted ? withoutValues(cause) : cause, asserted));
        }
    }

    private static final Clue SIGNAL =
            new Clue("(?:crashed by signal: |got signal: [\\w ]+\\()(\\d+)", "crashed by signal $1", false);

    /** Patterns for the cause of a crash, the most specific first. */
    private static final List<Clue> CLUES = List.of(
            new Clue("==> \\S+ '(.*)' is not true", "assertion failed: $1", true),
            new Clue("Guru Meditation: (.*) #\\S+:\\d+", "panic: $1", true),
            new Clue("Internal error in RDB reading .* -> ([^.\\n]*)", "cannot load a snapshot: $1", true),
            // A Go panic is told by the function that raised it, since its words hold the indexes of that call.
            new Clue(
                    "panic: (?:runtime error: )?([^\\[\\d\\n]*[^\\[\\d\\s])[^\\n]*\\n(?s:.*?)\\[running]:\\n(?:(?:panic\\(|runtime\\.|\\t).*\\n)*(?:\\S*/)?(\\S+)\\(.*",
                    "panic: $1 in $2",
                    true),
            new Clue("panicked at ([^\\s:]+):\\d+:\\d+:\\n([^\\d\\n]*[^\\d\\s]).*", "panic: $2 in $1", true),
            new Clue("runtime error: (.*)", "undefined behaviour: $1", true),
            // A leak is told by the first function of its stack that does not merely allocate.
            new Clue(
                    "LeakSanitizer: detected memory leaks(?s:.*?)#\\d+ \\S+ in (?!\\w*(?:[aA]lloc|strdup))(\\w+)",
                    "LeakSanitizer: a leak in $1",
                    true),
            new Clue("SUMMARY: (\\w+Sanitizer: [\\w-]+).* in (\\w+)", "$1 in $2", true),
            new Clue("(?:ERROR|WARNING): (\\w+Sanitizer: [\\w-]+)", "$1", false),
            SIGNAL);

    private static final Pattern REPORT =
            Pattern.compile("BUG REPORT START|got signal: |Sanitizer|runtime error: |panic: |panicked at ");

    /** Whether it holds a crash report or a sanitizer's, which does not always end the server. */
    public boolean hasReport() {
        return REPORT.matcher(text).find() && cause().isPresent();
    }

    boolean tellsOfSignal() {
        return SIGNAL.in(text).isPresent();
    }

    public Optional<Cause> cause() {
        return CLUES.stream().flatMap(clue -> clue.in(text).stream()).findFirst();
    }

    /** The start of a report, where the assertion and the stack are; without a report, the last lines. */
    public String excerpt() {
        Matcher report = REPORT.matcher(text);
        return report.find()
                ? join(text.substring(text.lastIndexOf('\n', report.start()) + 1)
                        .lines()
                        .limit(REPORT_LINES)
                        .toList())
                : tail(REPORT_LINES);
    }

    public String tail(int count) {
        List<String> lines = text.lines().filter(line -> !line.isBlank()).toList();
        return join(lines.subList(Math.max(0, lines.size() - count), lines.size()));
    }

    /** A log can quote a script's bytes, which must not reach a terminal as control characters. */
    private static String join(List<String> lines) {
        return lines.stream().map(ServerLog::printable).collect(Collectors.joining("\n"));
    }

    private static String printable(String line) {
        return line.substring(0, Math.min(line.length(), MAX_LINE_CHARS)).replaceAll("\\p{Cc}", " ");
    }

    /** Addresses and sizes differ from run to run. A single digit is more likely part of the assertion. */
    private static String withoutValues(String cause) {
        return printable(cause.replaceAll("\\b0x\\p{XDigit}+|-?\\b\\d{2,}\\b", "N"));
    }
}
