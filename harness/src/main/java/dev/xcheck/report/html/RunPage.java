package dev.xcheck.report.html;

import dev.xcheck.report.Phrases;
import dev.xcheck.report.RunChanges;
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
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** index.html of one server's run: what {@code run.html} shows. */
public record RunPage(
        RunResult run,
        FindingLists lists,
        LeftOut leftOut,
        CoverageView coverage,
        @Nullable Chart chart,
        @Nullable RunChanges since,
        boolean underMatrix) {
    /** Whether the page is one of those that a matrix leads to. */
    public enum Place {
        ALONE,
        UNDER_MATRIX
    }

    public static String write(RunResult run, Optional<RunChanges> since, Place place) {
        CoverageView coverage = new CoverageView(run.stats(), run.server().switches());
        RunPage page = new RunPage(
                run,
                FindingLists.of(run, since),
                new LeftOut(run, coverage),
                coverage,
                Chart.of(run).orElse(null),
                since.orElse(null),
                place == Place.UNDER_MATRIX);
        return Templates.page(
                page.verdict() + " " + run.server() + " - xcheck",
                "report/html/run.html",
                page,
                "tools/explain/drawing.css",
                "report/html/report.css",
                "report/html/finding.css",
                "report/html/filter.js",
                "report/html/run.js");
    }

    String verdict() {
        return Phrases.verdict(run.verdict());
    }

    String tone() {
        return EnumNames.of(run.verdict());
    }

    String headline() {
        List<Bug> failing = lists.unexcused().stream()
                .map(FindingLists.Group::bug)
                .filter(run::failsOn)
                .toList();
        boolean allNew = failing.stream().allMatch(bug -> bug.simplest().status() == Status.NEW);
        return switch (run.verdict()) {
            case FAIL ->
                failing.isEmpty()
                        ? "Checks that the baseline had are lost in " + run.server()
                        : TextFormat.count(failing.size(), allNew ? "new finding" : "finding") + " in " + run.server();
            case PASS ->
                (lists.unexcused().isEmpty() ? "Nothing new in " : "Nothing that fails the run in ") + run.server();
            case NO_VERDICT -> "Too little is known of " + run.server();
            case INTERRUPTED -> "The run on " + run.server() + " was stopped";
        };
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
                + (mode.generates() ? ", seed " + run.terms().seed() : "")
                + (run.shard().equals(Shard.WHOLE) ? "" : ", shard " + run.shard());
    }

    String duration() {
        return Phrases.duration(run.seconds());
    }
}
