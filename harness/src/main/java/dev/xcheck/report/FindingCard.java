package dev.xcheck.report;

import dev.xcheck.explain.Excerpt;
import dev.xcheck.finding.Bug;
import dev.xcheck.finding.Case.Header;
import dev.xcheck.finding.Finding;
import dev.xcheck.finding.Finding.Status;
import dev.xcheck.finding.Run;
import dev.xcheck.finding.Subject;
import dev.xcheck.page.Words;
import dev.xcheck.report.export.Export;
import dev.xcheck.report.export.Format;
import dev.xcheck.script.BadInputException;
import dev.xcheck.script.Quoting;
import dev.xcheck.script.ReplyPath;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One bug as {@code finding.html} shows it. */
record FindingCard(Bug bug, Run run, boolean open) {
    private static final int MOST_STEPS = 40;
    private static final int LONGEST_STEP = 200;
    private static final int LONGEST_EXPORT = 50_000;

    /** Set-up and comparisons have no number. */
    record Line(String number, String text, boolean failing) {}

    /** An export's text, or else why the page does not hold it. */
    record Copy(Format format, String text, String lacking) {}

    Finding lead() {
        return bug.lead();
    }

    boolean fails() {
        return run.failsOn(bug);
    }

    boolean fixed() {
        return lead().status() == Status.FIXED;
    }

    boolean flaky() {
        return lead().status() == Status.FLAKY;
    }

    String length() {
        return Words.count(stepNumber(), "step");
    }

    String origin() {
        return switch (bug.provenance().origin()) {
            case PROBE -> "a probe";
            case STORED -> "a stored script";
            case GENERATED -> "a generated script";
        };
    }

    String upstream() {
        return lead().link().filter(Words::isWebAddress).orElse("");
    }

    String reason() {
        return lead().asCase().header(Header.REASON).orElse("");
    }

    String serverLog() {
        return lead().serverLog().orElse("").replace('\t', ' ');
    }

    List<Line> lines() {
        Finding lead = lead();
        List<Line> lines = new ArrayList<>();
        lead.script().setUp().forEach(command -> lines.add(new Line("", command, false)));
        int first = Math.max(0, lead.step() + 1 - MOST_STEPS);
        if (first > 0) {
            lines.add(new Line("", "(" + Words.count(first, "step") + " left out)", false));
        }
        List<String> steps = lead.script().lines();
        for (int i = first; i <= lead.step(); i++) {
            lines.add(new Line(
                    Integer.toString(i + 1),
                    Words.shortened(steps.get(i), LONGEST_STEP),
                    !fixed() && !atEnd() && i == lead.step()));
        }
        Story.ending(lead).ifPresent(comparison -> lines.add(new Line("", comparison, !fixed())));
        return lines;
    }

    /** Whether it showed in a copy that was compared after the last step. */
    boolean atEnd() {
        return Story.ending(lead()).isPresent();
    }

    int stepNumber() {
        return lead().step() + 1;
    }

    String query() {
        return Quoting.join(lead().evidence().query());
    }

    String field() {
        ReplyPath path = lead().evidence().path();
        return path.equals(ReplyPath.WHOLE) ? "" : path.toString();
    }

    /** The second server, if that is what the expected value comes from. */
    String authority() {
        return run.subject().against().map(Subject::toString).orElse("");
    }

    SideBySide sideBySide() {
        return SideBySide.of(lead().evidence().expected(), lead().evidence().actual());
    }

    Excerpt excerpt() {
        return new Excerpt(
                lead().script(), run.subject().switches().withoutDefects(), lead().step() + (atEnd() ? 1 : 0));
    }

    List<Copy> copies() {
        return Stream.of(Format.values()).map(this::copy).toList();
    }

    private Copy copy(Format format) {
        try {
            String text = Export.render(lead().asCase(), format, OutFolder.exportContext(lead(), run));
            return text.length() <= LONGEST_EXPORT
                    ? new Copy(format, text, "")
                    : new Copy(format, "", "Too long for this page; use xcheck export");
        } catch (BadInputException inexpressible) {
            return new Copy(format, "", String.valueOf(inexpressible.getMessage()));
        }
    }

    String casePath() {
        return OutFolder.caseWithin(lead());
    }

    String reproPath() {
        return OutFolder.reproWithin(lead());
    }

    List<Variant> variants() {
        return bug.variants().stream()
                .map(one -> new Variant(one.id(), one.title(), OutFolder.caseWithin(one)))
                .toList();
    }

    record Variant(String id, String title, String casePath) {}
}
