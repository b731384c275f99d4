package dev.xcheck.report.html;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.xcheck.check.Suppression;
import dev.xcheck.report.FindingText;
import dev.xcheck.report.Phrases;
import dev.xcheck.report.json.DifferenceCountsJson;
import dev.xcheck.result.Bug;
import dev.xcheck.result.Finding.Status;
import dev.xcheck.result.RunMode;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.ServerDescription;
import dev.xcheck.result.Shard;
import dev.xcheck.text.EnumNames;
import dev.xcheck.text.Templates;
import dev.xcheck.text.TextFormat;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** index.html of one server's run: what {@code run.html} shows. */
public record RunPage(
        RunResult run,
        List<FindingCard> findings,
        List<FindingCard> known,
        CoverageView coverage,
        @Nullable Chart chart) {
    /** With more findings than this, only the first starts open, so that the rest read as a list. */
    private static final int MOST_OPEN = 3;

    public static String write(RunResult run) {
        List<Bug> bugs = run.bugs();
        List<Bug> told =
                bugs.stream().filter(bug -> FindingText.isToldInFull(bug, run)).toList();
        RunPage page = new RunPage(
                run,
                IntStream.range(0, told.size())
                        .mapToObj(i -> new FindingCard(told.get(i), run, i == 0 || told.size() <= MOST_OPEN))
                        .toList(),
                bugs.stream()
                        .filter(bug -> !FindingText.isToldInFull(bug, run))
                        .map(bug -> new FindingCard(bug, run, false))
                        .toList(),
                new CoverageView(run.stats(), run.server().switches()),
                Chart.of(run).orElse(null));
        return Templates.page(
                page.verdict() + " " + run.server() + " - xcheck",
                "report/html/run.html",
                page,
                "tools/explain/drawing.css",
                "report/html/report.css",
                "report/html/run.js");
    }

    String verdict() {
        return Phrases.verdict(run.verdict());
    }

    String tone() {
        return EnumNames.of(run.verdict());
    }

    String headline() {
        long failing = findings.stream().filter(FindingCard::fails).count();
        boolean allNew = findings.stream()
                .filter(FindingCard::fails)
                .allMatch(card -> card.simplest().status() == Status.NEW);
        return switch (run.verdict()) {
            case FAIL ->
                failing == 0
                        ? "Checks that the baseline had are lost in " + run.server()
                        : TextFormat.count(failing, allNew ? "new finding" : "finding") + " in " + run.server();
            case PASS -> (findings.isEmpty() ? "Nothing new in " : "Nothing that fails the run in ") + run.server();
            case NO_VERDICT -> "Too little is known of " + run.server();
            case INTERRUPTED -> "The run on " + run.server() + " was stopped";
        };
    }

    /** Such as {@code 3 data, 1 counter}. */
    String severities() {
        return findings.stream()
                .collect(groupingBy(card -> card.bug().severity(), TreeMap::new, counting()))
                .entrySet()
                .stream()
                .map(count -> count.getValue() + " " + count.getKey())
                .collect(joining(", "));
    }

    /** A line of the table of what was tolerated or left out. */
    record Row(String label, Suppression suppression) {}

    List<Row> suppressions() {
        return run.differences().suppressions().stream()
                .map(one -> new Row(Phrases.label(one), one))
                .toList();
    }

    DifferenceCountsJson differences() {
        return DifferenceCountsJson.of(run.differences());
    }

    String doubt() {
        return run.doubt().filter(reason -> !run.interrupted()).orElse("");
    }

    String substitution() {
        return run.server().substitution().orElse("");
    }

    String server() {
        return describe(run.server());
    }

    String against() {
        return run.server().against().map(RunPage::describe).orElse("");
    }

    private static String describe(ServerDescription server) {
        return server.name() + " " + server.version() + ", " + server.source()
                + server.digest().map(digest -> ", " + digest).orElse("");
    }

    /** Such as {@code gate, seed 1, shard 0/4}. */
    String task() {
        RunMode mode = run.terms().mode();
        return EnumNames.of(mode)
                + (mode == RunMode.FUZZ || mode == RunMode.GATE
                        ? ", seed " + run.terms().seed()
                        : "")
                + (run.shard().equals(Shard.WHOLE) ? "" : ", shard " + run.shard());
    }

    String duration() {
        return Phrases.duration(run.seconds());
    }
}
