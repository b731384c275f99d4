package dev.xcheck.report.ci;

import dev.xcheck.model.reply.Quoting;
import dev.xcheck.report.FindingText;
import dev.xcheck.report.Phrases;
import dev.xcheck.report.ReportFiles;
import dev.xcheck.report.RunChanges;
import dev.xcheck.result.Bug;
import dev.xcheck.result.Finding;
import dev.xcheck.result.RunResult;
import dev.xcheck.text.Markdown;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** summary.md, for a CI job's summary page. */
public final class Summary {
    private Summary() {}

    public static String write(RunResult run, Optional<RunChanges> since) {
        List<String> lines =
                new ArrayList<>(List.of("# xcheck", "", "**" + Markdown.text(Phrases.verdictLine(run)) + "**"));
        run.server().substitution().ifPresent(why -> lines.addAll(List.of("", Markdown.text(why))));
        since.ifPresent(changes -> addList(lines, Markdown.text(changes.heading()), items(changes.lines())));
        List<String> known = new ArrayList<>();
        List<String> fixed = new ArrayList<>();
        for (Bug bug : run.bugs()) {
            Finding simplest = bug.simplest();
            if (FindingText.isToldInFull(bug, run)) {
                lines.addAll(section(bug));
            } else {
                (simplest.status() == Finding.Status.FIXED ? fixed : known)
                        .add("- `" + simplest.id() + "`: " + Markdown.text(bug.title())
                                + Markdown.upstream(simplest.link()));
            }
        }
        addList(
                lines,
                "Lost since the baseline was written",
                items(run.differences().lost()));
        addList(lines, "Asked for, and not checked", items(run.differences().gaps()));
        addList(lines, "Fixed", fixed);
        addList(lines, "Known defects", known);
        addList(
                lines,
                "Tolerated or left out",
                items(run.differences().suppressions().stream().map(Phrases::of).toList()));
        addList(lines, "New in this release", items(run.notices()));
        addList(lines, "Untested", items(run.untested()));
        return String.join("\n", lines) + "\n";
    }

    private static List<String> section(Bug bug) {
        Finding simplest = bug.simplest();
        List<String> lines = new ArrayList<>(List.of(
                "",
                "## " + simplest.status() + ": " + Markdown.text(bug.title()),
                "",
                "`" + simplest.id() + "`, check " + simplest.signature().check() + ", severity " + bug.severity()
                        + Markdown.upstream(simplest.link()),
                ""));
        // Indented code has no closing fence for a value to imitate.
        FindingText.abridged(FindingText.of(simplest)).forEach(line -> lines.add("    " + Quoting.printable(line)));
        lines.add("");
        lines.add("To reproduce: `" + ReportFiles.of(simplest, ReportFiles.REPRO) + "`");
        if (!bug.variants().isEmpty()) {
            lines.add("");
            bug.variants()
                    .forEach(variant ->
                            lines.add("- also as `" + variant.id() + "`: " + Markdown.text(FindingText.gist(variant))));
        }
        return lines;
    }

    private static List<String> items(List<String> texts) {
        return texts.stream().map(text -> "- " + Markdown.text(text)).toList();
    }

    private static void addList(List<String> lines, String heading, List<String> items) {
        if (!items.isEmpty()) {
            lines.addAll(List.of("", "## " + heading, ""));
            lines.addAll(items);
        }
    }
}
