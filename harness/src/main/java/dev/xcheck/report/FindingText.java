package dev.xcheck.report;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Evidence;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.result.Bug;
import dev.xcheck.result.Finding;
import dev.xcheck.result.Finding.Status;
import dev.xcheck.result.RunResult;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.Script;
import dev.xcheck.script.StepText;
import dev.xcheck.text.EnumNames;
import dev.xcheck.text.TextFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.stream.Stream;

/** A finding in plain text, for all forms of report. */
public final class FindingText {
    private static final int LONGEST_LINE = 300;
    private static final int LONGEST_GIST = 60;
    private static final int MOST_LINES = 25;

    private FindingText() {}

    /** Whether the bug is printed with its script. Others get a line each. */
    public static boolean isToldInFull(Bug bug, RunResult run) {
        Status status = bug.simplest().status();
        return status == Status.NEW || status == Status.FLAKY || run.failsOn(bug.simplest());
    }

    /** The script with its failing step marked, and what was expected there beside what came. */
    public static List<String> of(Finding finding) {
        Script script = finding.script();
        List<String> lines = new ArrayList<>();
        script.setUp().forEach(command -> lines.add("  " + command));
        Optional<String> finalCheck = finalCheck(finding);
        NavigableMap<Integer, String> steps = steps(finding);
        steps.forEach(
                (index, step) -> lines.add((index == finding.step() && finalCheck.isEmpty() ? "> " : "  ") + step));
        finalCheck.ifPresent(comparison -> lines.add("> " + comparison));
        if (steps.size() <= finding.step() && finalCheck.isEmpty()) {
            lines.add("    at step   " + TextFormat.number(finding.step() + 1));
        }
        Evidence evidence = finding.evidence();
        place(evidence).ifPresent(place -> lines.add("    in        " + place));
        lines.add("    expected  " + evidence.expected().text());
        lines.add("    actual    " + evidence.actual().text());
        if (!evidence.explanation().isEmpty()) {
            lines.add("    because   " + evidence.explanation());
        }
        return lines;
    }

    /**
     * The script up to its failing step, with long runs folded. Each line is under the index of its first step, and a
     * step that fails has a line of its own.
     */
    public static NavigableMap<Integer, String> steps(Finding finding) {
        Script script = finding.script();
        if (finalCheck(finding).isPresent()) {
            return script.first(finding.step() + 1).foldedLines();
        }
        NavigableMap<Integer, String> lines = script.first(finding.step()).foldedLines();
        lines.put(finding.step(), failingStep(finding));
        return lines;
    }

    private static String failingStep(Finding finding) {
        return StepText.format(finding.script().steps().get(finding.step()));
    }

    /** One line that tells a variant from the others in its group. */
    public static String gist(Finding finding) {
        return finding.title() + ": " + failingLine(finding);
    }

    /** The step or the final check that showed the finding, cut short. */
    public static String failingLine(Finding finding) {
        return TextFormat.shortened(finalCheck(finding).orElse(failingStep(finding)), LONGEST_GIST);
    }

    /** The final check that showed the finding, if one did. */
    public static Optional<String> finalCheck(Finding finding) {
        if (finding.signature().check() == CheckKind.UPGRADE) {
            return Optional.of("(restore the other server's dump)");
        }
        return finding.signature()
                .check()
                .roundTrip()
                .filter(finding.script().settings().finalChecks()::contains)
                .map(roundTrip -> "(compare with the " + EnumNames.of(roundTrip) + " copy)");
    }

    private static Optional<String> place(Evidence evidence) {
        String field = evidence.path().equals(ReplyPath.WHOLE) ? "" : ", at " + evidence.path();
        if (evidence.query().isEmpty()) {
            return field.isEmpty() ? Optional.empty() : Optional.of("its reply" + field);
        }
        return Optional.of(Quoting.join(evidence.query()) + field);
    }

    /** The last lines of a finding's text, with long values cut. Only an unshrunk script is that long. */
    public static List<String> abridged(List<String> lines) {
        int left = Math.max(0, lines.size() - MOST_LINES);
        Stream<String> end = lines.stream().skip(left).map(line -> TextFormat.shortened(line, LONGEST_LINE));
        return (left == 0 ? end : Stream.concat(Stream.of("  (" + TextFormat.count(left, "line") + " left out)"), end))
                .toList();
    }
}
