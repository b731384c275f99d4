package dev.xcheck.tools.export;

import dev.xcheck.cases.Case;
import dev.xcheck.result.Finding;
import dev.xcheck.result.RunResult;
import dev.xcheck.script.BadInputException;

/** Writes a case in another format. Whatever bytes the case holds stay text there, and never become code. */
public final class Export {
    private Export() {}

    /** The finding in this format, or the reason why the format cannot show it. */
    public static ExportResult of(Finding finding, RunResult run, ExportFormat format) {
        try {
            return new ExportResult.Text(text(finding.asCase(), format, ExportContext.of(finding, run)));
        } catch (InexpressibleException e) {
            return new ExportResult.Unavailable(String.valueOf(e.getMessage()));
        }
    }

    private static String text(Case stored, ExportFormat format, ExportContext context) {
        return switch (format) {
            case REDIS_CLI -> RedisCliExport.render(stored);
            case SH -> ShellExport.render(stored, context.profile());
            case JUNIT -> JunitExport.render(stored, context.profile());
            case TCL -> TclExport.render(stored, context.profile());
            case MARKDOWN -> MarkdownExport.render(stored, context);
        };
    }

    /**
     * The whole text of the export. Every case has an {@code sh} form, if only one that says why it cannot tell.
     *
     * @throws BadInputException if the format cannot express one of the case's steps, or its check
     */
    public static String render(Case stored, ExportFormat format, ExportContext context) {
        try {
            return text(stored, format, context);
        } catch (InexpressibleException e) {
            if (format == ExportFormat.SH) {
                return ShellExport.unable(stored, String.valueOf(e.getMessage()));
            }
            throw new BadInputException(stored.source() + " cannot be exported as " + format + ": " + e.getMessage());
        }
    }
}
