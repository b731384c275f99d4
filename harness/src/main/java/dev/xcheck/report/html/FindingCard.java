package dev.xcheck.report.html;

import dev.xcheck.cases.Case.Header;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.report.FindingText;
import dev.xcheck.report.ReportFiles;
import dev.xcheck.result.Bug;
import dev.xcheck.result.Finding;
import dev.xcheck.result.Finding.Status;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.ServerDescription;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.text.TextFormat;
import dev.xcheck.tools.explain.StateExcerpt;
import dev.xcheck.tools.export.Export;
import dev.xcheck.tools.export.ExportFormat;
import dev.xcheck.tools.export.ExportResult;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One bug as {@code finding.html} shows it. */
record FindingCard(Bug bug, RunResult run, boolean open) {
    private static final int MOST_STEPS = 40;
    private static final int LONGEST_STEP = 200;
    private static final int LONGEST_EXPORT = 50_000;

    /** Set-up and comparisons have no number. */
    record Line(String number, String text, boolean failing) {}

    /** An export's text, or else why the page does not hold it. */
    record Copy(ExportFormat format, String text, String lacking) {}

    Finding simplest() {
        return bug.simplest();
    }

    boolean fails() {
        return run.failsOn(bug);
    }

    boolean fixed() {
        return simplest().status() == Status.FIXED;
    }

    boolean flaky() {
        return simplest().status() == Status.FLAKY;
    }

    String length() {
        return TextFormat.count(stepNumber(), "step");
    }

    String origin() {
        return switch (bug.provenance().origin()) {
            case PROBE -> "a probe";
            case STORED -> "a stored script";
            case GENERATED -> "a generated script";
        };
    }

    String upstream() {
        return simplest().link().filter(TextFormat::isWebAddress).orElse("");
    }

    String reason() {
        return simplest().asCase().header(Header.REASON).orElse("");
    }

    String serverLog() {
        return simplest().serverLog().orElse("").replace('\t', ' ');
    }

    List<Line> lines() {
        Finding simplest = simplest();
        List<Line> lines = new ArrayList<>();
        simplest.script().setUp().forEach(command -> lines.add(new Line("", command, false)));
        int first = Math.max(0, simplest.step() + 1 - MOST_STEPS);
        if (first > 0) {
            lines.add(new Line("", "(" + TextFormat.count(first, "step") + " left out)", false));
        }
        List<String> steps = simplest.script().lines();
        for (int i = first; i <= simplest.step(); i++) {
            lines.add(new Line(
                    Integer.toString(i + 1),
                    TextFormat.shortened(steps.get(i), LONGEST_STEP),
                    !fixed() && !atEnd() && i == simplest.step()));
        }
        FindingText.finalCheck(simplest).ifPresent(comparison -> lines.add(new Line("", comparison, !fixed())));
        return lines;
    }

    /** Whether it showed in a copy that was compared after the last step. */
    boolean atEnd() {
        return FindingText.finalCheck(simplest()).isPresent();
    }

    int stepNumber() {
        return simplest().step() + 1;
    }

    String query() {
        return Quoting.join(simplest().evidence().query());
    }

    String field() {
        ReplyPath path = simplest().evidence().path();
        return path.equals(ReplyPath.WHOLE) ? "" : path.toString();
    }

    /** The second server, if that is what the expected value comes from. */
    String authority() {
        return run.server().against().map(ServerDescription::toString).orElse("");
    }

    SideBySide sideBySide() {
        return SideBySide.of(
                simplest().evidence().expected().text(),
                simplest().evidence().actual().text());
    }

    StateExcerpt excerpt() {
        return StateExcerpt.of(
                simplest().script(),
                run.server().switches().withoutDefects(),
                simplest().step() + (atEnd() ? 1 : 0));
    }

    List<Copy> copies() {
        return Stream.of(ExportFormat.values()).map(this::copy).toList();
    }

    private Copy copy(ExportFormat format) {
        ExportResult export = Export.of(simplest(), run, format);
        if (export instanceof ExportResult.Unavailable unavailable) {
            return new Copy(format, "", unavailable.reason());
        }
        String text = ((ExportResult.Text) export).text();
        return text.length() <= LONGEST_EXPORT
                ? new Copy(format, text, "")
                : new Copy(format, "", "Too long for this page; use xcheck export");
    }

    String casePath() {
        return ReportFiles.of(simplest(), ReportFiles.CASE);
    }

    String reproPath() {
        return ReportFiles.of(simplest(), ReportFiles.REPRO);
    }

    List<Variant> variants() {
        return bug.variants().stream()
                .map(one -> new Variant(one.id(), one.title(), ReportFiles.of(one, ReportFiles.CASE)))
                .toList();
    }

    record Variant(String id, String title, String casePath) {}
}
