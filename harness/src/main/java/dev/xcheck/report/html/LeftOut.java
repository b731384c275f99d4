package dev.xcheck.report.html;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.Corpus;
import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Suppression;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Release;
import dev.xcheck.report.Phrases;
import dev.xcheck.report.ReportFiles;
import dev.xcheck.result.CaseResult;
import dev.xcheck.result.CaseResult.Result;
import dev.xcheck.result.Finding;
import dev.xcheck.result.RunResult;
import dev.xcheck.text.TextFormat;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What a run's verdict does not cover: counted in the page's first screen, and listed in {@code left-out.html}. */
record LeftOut(RunResult run, CoverageView coverage) {
    /** {@code outOf} is 0 if there is no whole to compare with. {@code anchor} is the part that has the details. */
    record Count(long number, long outOf, String what, String anchor) {}

    record Defect(String title, String upstream) {}

    record SkippedCase(String anchor, String title, String reason) {}

    record Reason(String label, Suppression suppression) {}

    List<Count> counts() {
        return Stream.of(
                        share(
                                defects().size(),
                                defectsOfRelease().size(),
                                "known defect",
                                "not looked for",
                                "unsought"),
                        share(checksOff().size(), CheckKind.values().length, "check", "turned off", "untested"),
                        share(cases().size(), run.cases().size(), "case", "not run", "skipped"),
                        share(coverage.commandsUsed(), "command", "never sent", "commands"),
                        share(coverage.optionsUsed(), "option", "never accepted", "commands"),
                        share(coverage.marksMet(), "rule", "never met", "marks"),
                        suppressed(Suppression.Kind.UNREAD, "line", "not understood"),
                        suppressed(Suppression.Kind.LEFT_OUT, "command", "not compared"),
                        suppressed(Suppression.Kind.NOT_TRIAGED, "difference", "not triaged"),
                        suppressed(Suppression.Kind.TOLERATED, "difference", "tolerated"),
                        plain(run.differences().known(), "difference", "excused as known", "known"),
                        plain(run.untested().size(), "other limit", "of this run", "untested"))
                .filter(count -> count.number() > 0)
                .toList();
    }

    private static Count share(CoverageView.Share met, String noun, String outcome, String anchor) {
        return share(met.all() - met.hit(), met.all(), noun, outcome, anchor);
    }

    private static Count share(long part, long whole, String noun, String outcome, String anchor) {
        return new Count(part, whole, TextFormat.plural(whole, noun) + " " + outcome, anchor);
    }

    private Count suppressed(Suppression.Kind kind, String noun, String outcome) {
        return plain(run.differences().total(kind), noun, outcome, "tolerated");
    }

    private static Count plain(long number, String noun, String outcome, String anchor) {
        return new Count(number, 0, TextFormat.plural(number, noun) + " " + outcome, anchor);
    }

    boolean onlyGiven() {
        return !run.terms().mode().generates();
    }

    /** The defects that the server's release is known to have, and that the run has neither tried nor met. */
    List<Defect> defects() {
        Set<String> tried = Stream.concat(
                        run.findings().stream().map(Finding::id),
                        run.cases().stream()
                                .filter(one -> one.result() != Result.NOT_RUN)
                                .map(CaseResult::id))
                .collect(toSet());
        return defectsOfRelease().stream()
                .filter(defect -> !tried.contains(defect.id()))
                .map(defect -> new Defect(
                        defect.quirk().map(Quirk::title).orElse(defect.title()),
                        defect.link().filter(TextFormat::isWebAddress).orElse("")))
                .toList();
    }

    private List<Case> defectsOfRelease() {
        Release release = Release.of(run.server().name(), run.server().version());
        return List.copyOf(Corpus.bundled().stream()
                .filter(stored ->
                        run.server().against().isEmpty() && stored.known().contains(release))
                .collect(toMap(Case::id, stored -> stored, (first, same) -> first, TreeMap::new))
                .values());
    }

    List<SkippedCase> cases() {
        return run.cases().stream()
                .filter(one -> one.result() == Result.NOT_RUN)
                .map(one -> new SkippedCase(
                        ReportFiles.anchorOfCase(one.id()),
                        one.title(),
                        one.reason().orElse("")))
                .toList();
    }

    List<CheckKind> checksOff() {
        return run.terms().checksOff();
    }

    List<Reason> reasons() {
        return run.differences().suppressions().stream()
                .map(one -> new Reason(Phrases.label(one), one))
                .toList();
    }
}
