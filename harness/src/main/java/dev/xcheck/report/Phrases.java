package dev.xcheck.report;

import dev.xcheck.finding.Bug;
import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Finding;
import dev.xcheck.finding.Finding.Status;
import dev.xcheck.finding.Mismatch.Evidence;
import dev.xcheck.finding.Names;
import dev.xcheck.finding.Run;
import dev.xcheck.finding.Verdict;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.page.Words;
import dev.xcheck.script.Quoting;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.Script;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The plain text that every form of report shares. */
public final class Phrases {
    private static final int LONGEST_LINE = 300;
    private static final int LONGEST_GIST = 60;
    private static final int MOST_LINES = 25;

    private Phrases() {}

    /** {@code PASS  redis 8.2.3  1,204,118 commands  0 new, 4 known}. */
    public static String verdictLine(Run run) {
        return verdictLine(run, run.subject().toString());
    }

    static String verdictLine(Run run, String server) {
        String doubt = run.verdict() == Verdict.NO_VERDICT
                ? "  (" + run.doubt().orElseThrow().lines().findFirst().orElse("") + ")"
                : "";
        return printable(String.join(
                        "  ",
                        verdict(run.verdict()),
                        server,
                        Words.count(run.tally().commands(), "command"),
                        counts(run.bugs()))
                + doubt);
    }

    static String verdict(Verdict verdict) {
        return verdict.name().replace('_', ' ');
    }

    public static String noReportIn(Path folder) {
        return "no report.json in " + folder;
    }

    static String duration(double seconds) {
        long whole = Math.round(seconds);
        if (whole >= 3600) {
            return whole / 3600 + " h " + whole % 3600 / 60 + " min";
        }
        return whole >= 60 ? whole / 60 + " min " + whole % 60 + " s" : String.format(Locale.ROOT, "%.1f s", seconds);
    }

    static String counts(List<Bug> bugs) {
        List<String> parts = new ArrayList<>();
        for (Status status : List.of(Status.NEW, Status.KNOWN, Status.FIXED, Status.FLAKY)) {
            long count =
                    bugs.stream().filter(bug -> bug.lead().status() == status).count();
            if (count > 0 || status == Status.NEW || status == Status.KNOWN) {
                parts.add(count + " " + status);
            }
        }
        return String.join(", ", parts);
    }

    /** The script with its failing step marked, and what was expected there beside what came. */
    public static List<String> story(Finding finding) {
        Script script = finding.script();
        List<String> lines = new ArrayList<>();
        setUp(script).forEach(command -> lines.add("  " + command));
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

    /** The commands that stand for a script's protocol and settings. */
    static List<String> setUp(Script script) {
        List<String> commands = new ArrayList<>();
        if (script.protocol() == Protocol.RESP3) {
            commands.add("HELLO 3");
        }
        script.settings().config().forEach((name, value) -> commands.add("CONFIG SET " + name + " " + value));
        return commands;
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

    /** Whether a case's {@code upstream} is safe to link to. */
    static boolean isWebAddress(String link) {
        return link.matches("https://[\\w./#?=&%-]+");
    }

    public static String printable(String text) {
        return Quoting.printable(text);
    }
}
