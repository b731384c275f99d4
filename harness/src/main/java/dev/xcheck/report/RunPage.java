package dev.xcheck.report;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.xcheck.finding.Bug;
import dev.xcheck.finding.Finding.Status;
import dev.xcheck.finding.Mode;
import dev.xcheck.finding.Names;
import dev.xcheck.finding.Run;
import dev.xcheck.finding.Shard;
import dev.xcheck.finding.Subject;
import dev.xcheck.finding.Suppression;
import dev.xcheck.page.Html;
import dev.xcheck.page.Words;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** index.html of one server's run: what {@code run.html} shows. */
record RunPage(
        Run run,
        List<FindingCard> findings,
        List<FindingCard> known,
        CoverageView coverage,
        @Nullable Chart chart) {
    /** With more findings than this, only the first starts open, so that the rest read as a list. */
    private static final int MOST_OPEN = 3;

    static String write(Run run) {
        List<Bug> bugs = run.bugs();
        List<Bug> told =
                bugs.stream().filter(bug -> Story.isToldInFull(bug, run)).toList();
        RunPage page = new RunPage(
                run,
                IntStream.range(0, told.size())
                        .mapToObj(i -> new FindingCard(told.get(i), run, i == 0 || told.size() <= MOST_OPEN))
                        .toList(),
                bugs.stream()
                        .filter(bug -> !Story.isToldInFull(bug, run))
                        .map(bug -> new FindingCard(bug, run, false))
                        .toList(),
                new CoverageView(run.tally(), run.subject().switches()),
                Chart.of(run).orElse(null));
        return Html.page(
                page.verdict() + " " + run.subject() + " - xcheck",
                "report/run.html",
                page,
                "explain/drawing.css",
                "report/report.css",
                "report/run.js");
    }

    String verdict() {
        return Phrases.verdict(run.verdict());
    }

    String tone() {
        return Names.of(run.verdict());
    }

    String headline() {
        long failing = findings.stream().filter(FindingCard::fails).count();
        boolean allNew = findings.stream()
                .filter(FindingCard::fails)
                .allMatch(card -> card.lead().status() == Status.NEW);
        return switch (run.verdict()) {
            case FAIL ->
                failing == 0
                        ? "Checks that the baseline had are lost in " + run.subject()
                        : Words.count(failing, allNew ? "new finding" : "finding") + " in " + run.subject();
            case PASS -> (findings.isEmpty() ? "Nothing new in " : "Nothing that fails the run in ") + run.subject();
            case NO_VERDICT -> "Too little is known of " + run.subject();
            case INTERRUPTED -> "The run on " + run.subject() + " was stopped";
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
        return run.accounting().suppressions().stream()
                .map(one -> new Row(Phrases.label(one), one))
                .toList();
    }

    AccountingJson differences() {
        return AccountingJson.of(run.accounting());
    }

    String doubt() {
        return run.doubt().filter(reason -> !reason.equals(Run.INTERRUPTED)).orElse("");
    }

    String substitution() {
        return run.subject().substitution().orElse("");
    }

    String server() {
        return describe(run.subject());
    }

    String against() {
        return run.subject().against().map(RunPage::describe).orElse("");
    }

    private static String describe(Subject server) {
        return server.name() + " " + server.version() + ", " + server.source()
                + server.digest().map(digest -> ", " + digest).orElse("");
    }

    /** Such as {@code gate, seed 1, shard 0/4}. */
    String task() {
        Mode mode = run.terms().mode();
        return Names.of(mode)
                + (mode == Mode.FUZZ || mode == Mode.GATE
                        ? ", seed " + run.terms().seed()
                        : "")
                + (run.shard().equals(Shard.WHOLE) ? "" : ", shard " + run.shard());
    }

    String duration() {
        return Phrases.duration(run.seconds());
    }
}
