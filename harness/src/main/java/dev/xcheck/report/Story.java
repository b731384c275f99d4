package dev.xcheck.report;

import dev.xcheck.finding.Bug;
import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Finding;
import dev.xcheck.finding.Finding.Status;
import dev.xcheck.finding.Mismatch.Evidence;
import dev.xcheck.finding.Names;
import dev.xcheck.finding.Run;
import dev.xcheck.page.Words;
import dev.xcheck.script.Quoting;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.Script;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A finding in plain text, as every form of report tells it. */
public final class Story {
    private static final int LONGEST_LINE = 300;
    private static final int LONGEST_GIST = 60;
    private static final int MOST_LINES = 25;

    private Story() {}

    /** Other bugs get a line each. */
    static boolean isToldInFull(Bug bug, Run run) {
        Status status = bug.lead().status();
        return status == Status.NEW || status == Status.FLAKY || run.failsOn(bug.lead());
    }

    /** The script with its failing step marked, and what was expected there beside what came. */
    public static List<String> of(Finding finding) {
        Script script = finding.script();
        List<String> lines = new ArrayList<>();
        script.setUp().forEach(command -> lines.add("  " + command));
        Optional<String> ending = ending(finding);
        List<String> steps = script.lines();
        for (int i = 0; i <= finding.step(); i++) {
            lines.add((i == finding.step() && ending.isEmpty() ? "> " : "  ") + steps.get(i));
        }
        ending.ifPresent(comparison -> lines.add("> " + comparison));
        Evidence evidence = finding.evidence();
        place(evidence).ifPresent(place -> lines.add("    in        " + place));
        lines.add("    expected  " + evidence.expected());
        lines.add("    actual    " + evidence.actual());
        if (!evidence.explanation().isEmpty()) {
            lines.add("    because   " + evidence.explanation());
        }
        return lines;
    }

    /** One line that tells a variant from the others in its group. */
    static String gist(Finding finding) {
        return finding.title() + ": "
                + Words.shortened(
                        ending(finding).orElse(finding.script().lines().get(finding.step())), LONGEST_GIST);
    }

    /** The comparison after the last step, if that is what showed the finding. */
    static Optional<String> ending(Finding finding) {
        if (finding.symptom().check() == CheckKind.UPGRADE) {
            return Optional.of("(restore the other server's dump)");
        }
        return finding.symptom()
                .check()
                .route()
                .filter(finding.script().settings().endings()::contains)
                .map(route -> "(compare with the " + Names.of(route) + " copy)");
    }

    private static Optional<String> place(Evidence evidence) {
        String field = evidence.path().equals(ReplyPath.WHOLE) ? "" : ", at " + evidence.path();
        if (evidence.query().isEmpty()) {
            return field.isEmpty() ? Optional.empty() : Optional.of("its reply" + field);
        }
        return Optional.of(Quoting.join(evidence.query()) + field);
    }

    /** The end of a story, which is long only if its script could not be shrunk, with long values cut. */
    static List<String> abridged(List<String> story) {
        int left = Math.max(0, story.size() - MOST_LINES);
        Stream<String> end = story.stream().skip(left).map(line -> Words.shortened(line, LONGEST_LINE));
        return (left == 0 ? end : Stream.concat(Stream.of("  (" + Words.count(left, "line") + " left out)"), end))
                .toList();
    }
}
