package dev.xcheck.report.console;

import dev.xcheck.cases.Case.Header;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.report.FindingText;
import dev.xcheck.report.Phrases;
import dev.xcheck.report.folder.OutFolder;
import dev.xcheck.report.matrix.Matrix;
import dev.xcheck.report.matrix.MatrixText;
import dev.xcheck.result.Bug;
import dev.xcheck.result.Finding;
import dev.xcheck.result.RunMode;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.Verdict;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;

/** Prints a run's result: new findings in full, others in a line each, what was not tested, and the verdict. */
public record Console(PrintWriter out, boolean colour) {
    private static final int VARIANTS_SHOWN = 5;
    private static final String RED = "1;31";
    private static final String GREEN = "1;32";
    private static final String YELLOW = "1;33";
    private static final String BOLD = "1";

    /** Prints all but the verdict. */
    public void printFindings(RunResult run, OutFolder folder) {
        List<Bug> bugs = run.bugs();
        bugs.stream().filter(bug -> FindingText.isToldInFull(bug, run)).forEach(bug -> tell(bug, run, folder));
        List<Bug> brief =
                bugs.stream().filter(bug -> !FindingText.isToldInFull(bug, run)).toList();
        if (!brief.isEmpty() || !run.notices().isEmpty() || !run.untested().isEmpty()) {
            out.println();
        }
        brief.forEach(bug -> mention(bug.simplest()));
        run.notices().forEach(what -> line("notice    " + what));
        run.untested().forEach(what -> line("untested  " + what));
        run.differences().lost().forEach(what -> line("LOST      " + what));
        out.println();
    }

    public void printWritten(OutFolder folder) {
        line("Wrote " + folder.page());
    }

    public void printVerdict(RunResult run) {
        run.cutShort()
                .filter(reason -> run.verdict() == Verdict.FAIL || reason.contains("\n"))
                .ifPresent(reason -> line("The run was cut short: " + reason));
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
        out.println(styled(fails ? RED : YELLOW, label) + "  " + styled(BOLD, Quoting.printable(simplest.title())));
        line("  " + simplest.id() + ", check " + simplest.signature().check() + ", severity " + bug.severity());
        out.println();
        // What shrink prints is its product, to be pasted whole.
        List<String> lines = FindingText.of(simplest);
        (run.terms().mode() == RunMode.SHRINK ? lines : FindingText.abridged(lines)).forEach(text -> line("  " + text));
        out.println();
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

    private void mention(Finding finding) {
        String note = finding.link()
                .or(() -> finding.asCase().header(Header.REASON))
                .map(text -> "  " + text)
                .orElse("");
        line(String.format("%-8s  %s  %s%s", finding.status(), finding.id(), finding.title(), note));
    }

    private String styled(String style, String text) {
        return colour ? "\033[" + style + "m" + text + "\033[0m" : text;
    }
}
