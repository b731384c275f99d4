package dev.xcheck.tools.export;

import dev.xcheck.result.Finding;
import dev.xcheck.result.RunResult;
import java.util.List;

/** Writes a finding or a case in another format. Whatever bytes it holds stay text there, and never become code. */
public final class Export {
    /** The formats that tell whether the bug is there, in the order in which to suggest them. */
    private static final List<ExportFormat> TESTS = List.of(ExportFormat.SH, ExportFormat.JUNIT, ExportFormat.TCL);

    private Export() {}

    /** The finding in this format, or the reason why the format cannot show it. */
    public static ExportResult of(Finding finding, RunResult run, ExportFormat format) {
        return of(Repro.of(finding, run), format);
    }

    public static ExportResult of(Repro repro, ExportFormat format) {
        try {
            return new ExportResult.Text(text(repro, format));
        } catch (InexpressibleException e) {
            String remedy = TESTS.stream()
                    .filter(other -> other != format && canExpress(other, repro))
                    .findFirst()
                    .map(other -> "export it as " + other)
                    .orElse(e.remedy());
            return new ExportResult.Unavailable(e.getMessage() + "; " + remedy);
        }
    }

    /** Every bug has a report. */
    public static String bugReport(Repro repro) {
        return MarkdownExport.render(repro);
    }

    /**
     * The {@code repro.sh} of a finding's folder. Programs run the one that report.json names for each finding, so
     * where there is no such export it gives the reason, and the status for "cannot tell".
     */
    public static String reproFile(Repro repro) {
        ExportResult export = of(repro, ExportFormat.SH);
        return export instanceof ExportResult.Unavailable unavailable
                ? ShellExport.unable(repro, unavailable.reason())
                : ((ExportResult.Text) export).text();
    }

    private static boolean canExpress(ExportFormat format, Repro repro) {
        try {
            return !text(repro, format).isEmpty();
        } catch (InexpressibleException e) {
            return false;
        }
    }

    private static String text(Repro repro, ExportFormat format) {
        return switch (format) {
            case REDIS_CLI -> RedisCliExport.render(repro);
            case SH -> ShellExport.render(repro);
            case JUNIT -> JunitExport.render(repro);
            case TCL -> TclExport.render(repro);
            case MARKDOWN -> bugReport(repro);
        };
    }
}
