package dev.xcheck.report.html;

import dev.xcheck.cases.Case.Header;
import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Severity;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.report.FindingText;
import dev.xcheck.report.Phrases;
import dev.xcheck.report.ReportFiles;
import dev.xcheck.result.Finding;
import dev.xcheck.result.Finding.Status;
import dev.xcheck.result.RunResult;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepPattern;
import dev.xcheck.text.TextFormat;
import dev.xcheck.tools.explain.StateExcerpt;
import java.util.List;
import java.util.stream.Stream;

/**
 * One finding as {@code finding.html} shows it.
 *
 * @param sightings the findings of the run that have this one's ID, itself first
 * @param anchor its ID in the page
 * @param added whether the run that {@code --since} names did not have it
 */
record FindingCard(
        List<Finding> sightings, Severity severity, RunResult run, String anchor, boolean added, boolean open) {
    Finding finding() {
        return sightings.get(0);
    }

    boolean fails() {
        return sightings.stream().anyMatch(run::failsOn);
    }

    boolean fixed() {
        return finding().status() == Status.FIXED;
    }

    boolean flaky() {
        return finding().status() == Status.FLAKY;
    }

    /** The command that fails, and those before it that are more than the set-up which most scripts have. */
    List<String> commands() {
        return sightings.stream()
                .flatMap(one -> Stream.concat(
                        one.script()
                                .first(one.step() + 1)
                                .commands()
                                .filter(command -> !StepPattern.of(command).isSetUp()
                                        || command.equals(one.script().steps().get(one.step())))
                                .map(Step::name),
                        one.signature().command().stream()))
                .distinct()
                .toList();
    }

    List<CheckKind> checks() {
        return sightings.stream().map(one -> one.signature().check()).distinct().toList();
    }

    /** What tells it from others with its title, unless the title is that of one defect. */
    String gist() {
        return finding().named() ? "" : FindingText.failingLine(finding());
    }

    String length() {
        return TextFormat.count(stepNumber(), "step");
    }

    /** Such as {@code a generated script after 3.2 s}. */
    String origin() {
        Finding.Provenance first = sightings.stream()
                .map(Finding::provenance)
                .min(Finding.Provenance.EARLIEST_FIRST)
                .orElseThrow();
        return first.place()
                .orElse(
                        switch (first.origin()) {
                            case PROBE -> "a probe";
                            case STORED -> "a stored script";
                            case GENERATED -> "a generated script after " + Phrases.duration(first.afterSeconds());
                        });
    }

    String upstream() {
        return finding().link().filter(TextFormat::isWebAddress).orElse("");
    }

    String reason() {
        return finding().asCase().header(Header.REASON).orElse("");
    }

    String serverLog() {
        return finding().serverLog().orElse("").replace('\t', ' ');
    }

    record Listing(List<ScriptListing.Line> lines) {
        boolean hasEvents() {
            return lines.stream().anyMatch(line -> !line.events().isEmpty());
        }
    }

    Listing listing() {
        return new Listing(ScriptListing.of(finding(), intended()));
    }

    /** Whether it showed in a copy that was compared after the last step. */
    boolean atEnd() {
        return FindingText.finalCheck(finding()).isPresent();
    }

    long stepNumber() {
        return finding().step() + 1L;
    }

    String query() {
        return Quoting.join(finding().evidence().query());
    }

    String field() {
        ReplyPath path = finding().evidence().path();
        return path.equals(ReplyPath.WHOLE) ? "" : path.toString();
    }

    Sides sides() {
        return Sides.of(finding(), run.server().against());
    }

    SideBySide sideBySide() {
        return SideBySide.of(
                finding().evidence().expected().text(),
                finding().evidence().actual().text());
    }

    StateExcerpt excerpt() {
        return StateExcerpt.of(finding().script(), intended(), finding().step() + (atEnd() ? 1 : 0));
    }

    private Profile intended() {
        return run.server().switches().withoutDefects();
    }

    ExportButtons exports() {
        return ExportButtons.of(finding(), run);
    }

    String casePath() {
        return ReportFiles.of(finding(), ReportFiles.CASE);
    }

    String reproPath() {
        return ReportFiles.of(finding(), ReportFiles.REPRO);
    }
}
