package dev.xcheck.report;

import dev.xcheck.finding.Bug;
import dev.xcheck.finding.Finding;
import dev.xcheck.finding.Run;
import dev.xcheck.page.Markdown;
import dev.xcheck.page.Words;
import dev.xcheck.script.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** summary.md, for a CI job's summary page. */
final class Summary {
    private Summary() {}

    static String write(Run run) {
        List<String> lines =
                new ArrayList<>(List.of("# xcheck", "", "**" + Markdown.text(Phrases.verdictLine(run)) + "**"));
        run.subject().substitution().ifPresent(why -> lines.addAll(List.of("", Markdown.text(why))));
        List<String> brief = new ArrayList<>();
        for (Bug bug : run.bugs()) {
            Finding lead = bug.lead();
            if (!Story.isToldInFull(bug, run)) {
                brief.add("- " + lead.status() + " `" + lead.id() + "`: " + Markdown.text(lead.title())
                        + link(lead.link()));
            } else {
                lines.addAll(section(bug));
            }
        }
        addList(
                lines,
                "Lost since the baseline was written",
                items(run.accounting().lost()));
        addList(lines, "Asked for, and not checked", items(run.accounting().gaps()));
        addList(lines, "Known and fixed", brief);
        addList(
                lines,
                "Tolerated or left out",
                items(run.accounting().suppressions().stream().map(Phrases::of).toList()));
        addList(lines, "New in this release", items(run.notices()));
        addList(lines, "Untested", items(run.untested()));
        return String.join("\n", lines) + "\n";
    }

    private static List<String> section(Bug bug) {
        Finding lead = bug.lead();
        List<String> lines = new ArrayList<>(List.of(
                "",
                "## " + lead.status() + ": " + Markdown.text(lead.title()),
                "",
                "`" + lead.id() + "`, check " + lead.symptom().check() + ", severity " + bug.severity()
                        + link(lead.link()),
                ""));
        // Indented code has no closing fence for a value to imitate.
        Story.abridged(Story.of(lead)).forEach(line -> lines.add("    " + Quoting.printable(line)));
        lines.add("");
        lines.add("To reproduce: `" + OutFolder.reproWithin(lead) + "`");
        if (!bug.variants().isEmpty()) {
            lines.add("");
            bug.variants()
                    .forEach(variant ->
                            lines.add("- also as `" + variant.id() + "`: " + Markdown.text(Story.gist(variant))));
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

    static String link(Optional<String> upstream) {
        return upstream.map(
                        link -> Words.isWebAddress(link) ? " ([upstream](" + link + "))" : " " + Markdown.text(link))
                .orElse("");
    }
}
