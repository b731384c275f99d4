package dev.xcheck.report.console;

import static java.util.function.Predicate.not;

import dev.xcheck.cases.Case.Header;
import dev.xcheck.cases.Waiver;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.report.FindingText;
import dev.xcheck.report.Phrases;
import dev.xcheck.report.RunChanges;
import dev.xcheck.report.folder.OutFolder;
import dev.xcheck.report.matrix.Matrix;
import dev.xcheck.report.matrix.MatrixText;
import dev.xcheck.result.Bug;
import dev.xcheck.result.Finding;
import dev.xcheck.result.RunMode;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.Verdict;
import dev.xcheck.text.TextFormat;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Prints a run's result: new findings in full, others in a line each, what was not tested, and the verdict. */
public record Console(PrintWriter out, boolean colour) {
    private static final int VARIANTS_SHOWN = 5;

    /** With more findings than this, the worst is printed in full and the next get a line each, to fit a screen. */
    private static final int MOST_IN_FULL = 4;

    private static final int MOST_IN_A_LINE = 24;
    private static final int MOST_UNTESTED = 6;
    private static final String RED = "1;31";
    private static final String GREEN = "1;32";
    private static final String YELLOW = "1;33";
    private static final String BOLD = "1";

    /** Prints all but the verdict. */
    public void printFindings(RunResult run, OutFolder folder) {
        List<Bug> bugs = run.bugs();
        List<Bug> told =
                bugs.stream().filter(bug -> FindingText.isToldInFull(bug, run)).toList();
        List<Bug> inFull = told.size() > MOST_IN_FULL ? told.subList(0, 1) : told;
        inFull.forEach(bug -> tell(bug, run, folder));
        List<Bug> brief = bugs.stream()
                .filter(not(inFull::contains))
                .sorted(Comparator.comparing((Bug bug) -> !told.contains(bug))
                        .thenComparing(bug -> bug.simplest().status() != Finding.Status.FIXED))
                .toList();
        if (!brief.isEmpty() || !run.notices().isEmpty() || !run.untested().isEmpty()) {
            out.println();
        }
        list(brief.stream().map(bug -> mention(bug, told.contains(bug))).toList(), MOST_IN_A_LINE);
        run.notices().forEach(what -> line("notice    " + what));
        run.differences().suppressions().stream()
                .filter(one -> one.reason().startsWith(Waiver.FILE))
                .forEach(one -> line("accepted  " + TextFormat.count(one.count(), "difference") + ": " + one.reason()));
        list(
                run.untested().stream().map(what -> "untested  " + what).toList(),
                bugs.size() > MOST_IN_A_LINE && !run.server().fidelity().isRedisDerived()
                        ? MOST_UNTESTED
                        : Integer.MAX_VALUE);
        run.differences().lost().forEach(what -> line("LOST      " + what));
        out.println();
    }

    public void print(RunChanges changes) {
        line(changes.heading() + ":");
        list(changes.lines(), MOST_IN_A_LINE);
        out.println();
    }

    public void printWritten(OutFolder folder) {
        line("Wrote " + folder.page());
    }

    public void printVerdict(RunResult run) {
        run.cutShort()
                .filter(reason -> run.verdict() == Verdict.FAIL || reason.contains("\n"))
                .ifPresent(reason ->
                        line((run.verdict() == Verdict.FAIL ? "The run was cut short: " : "There is no verdict: ")
                                + reason));
        List<String> gaps = run.differences().gaps();
        if (gaps.size() > 1 || run.verdict() == Verdict.FAIL) {
            gaps.forEach(gap -> line("unchecked  " + gap));
        }
        printVerdict(run.verdict(), Phrases.verdictLine(run));
    }

    /** Prints the table, each server's verdict, and that of them all. */
    public void print(Matrix matrix, OutFolder folder) {
        MatrixText.table(matrix).forEach(this::line);
        printWritten(folder);
        printVerdict(matrix.verdict(), MatrixText.verdictLine(matrix));
    }

    private void printVerdict(Verdict verdict, String text) {
        out.println(styled(verdict == Verdict.PASS ? GREEN : verdict == Verdict.FAIL ? RED : YELLOW, text));
        out.flush();
    }

    public void line(String text) {
        out.println(Quoting.printable(text));
    }

    private void tell(Bug bug, RunResult run, OutFolder folder) {
        Finding simplest = bug.simplest();
        String label = simplest.status().toString().toUpperCase(Locale.ROOT);
        boolean fails = run.failsOn(bug);
        out.println();
        out.println(styled(fails ? RED : YELLOW, label) + "  " + styled(BOLD, Quoting.printable(bug.title())));
        line("  " + simplest.id() + ", check " + simplest.signature().check() + ", severity " + bug.severity());
        out.println();
        // What shrink prints is its product, to be pasted whole.
        List<String> lines = FindingText.of(simplest);
        (run.terms().mode() == RunMode.SHRINK ? lines : FindingText.abridged(lines)).forEach(text -> line("  " + text));
        out.println();
        simplest.provenance().place().ifPresent(place -> line("  shown by  " + place));
        simplest.link().ifPresent(link -> line("  upstream  " + link));
        line("  repro     " + folder.repro(simplest));
        List<Finding> variants = bug.variants();
        variants.stream()
                .limit(VARIANTS_SHOWN)
                .forEach(variant -> line("  also as   " + variant.id() + "  " + FindingText.gist(variant)));
        if (variants.size() > VARIANTS_SHOWN) {
            line("            and " + (variants.size() - VARIANTS_SHOWN) + " more in report.json");
        }
    }

    private void list(List<String> lines, int most) {
        lines.stream().limit(most).forEach(this::line);
        if (lines.size() > most) {
            line("          and " + (lines.size() - most) + " more in the report");
        }
    }

    private static String mention(Bug bug, boolean withSeverity) {
        Finding finding = bug.simplest();
        String place = finding.provenance()
                .place()
                .map(shownBy -> "  (" + shownBy + ")")
                .orElse("");
        String note = place
                + finding.link()
                        .or(() -> finding.asCase().header(Header.REASON))
                        .map(text -> "  " + text)
                        .orElse("");
        return withSeverity
                ? String.format(
                        "%-8s  %-7s  %s  [%s]%s",
                        finding.status().toString().toUpperCase(Locale.ROOT),
                        bug.severity(),
                        bug.title(),
                        finding.id(),
                        place)
                : String.format("%-8s  %s  %s%s", finding.status(), finding.id(), bug.title(), note);
    }

    private String styled(String style, String text) {
        return colour ? "\033[" + style + "m" + text + "\033[0m" : text;
    }
}
