package dev.xcheck.tools.export;

import dev.xcheck.cases.Case;
import dev.xcheck.script.BadInputException;

/** Writes a case in another format. Whatever bytes the case holds stay text there, and never become code. */
public final class Export {
    private Export() {}

    /**
     * The whole text of the export. Every case has an {@code sh} form, if only one that says why it cannot tell.
     *
     * @throws BadInputException if the format cannot express one of the case's steps, or its check
     */
    public static String render(Case stored, ExportFormat format, ExportContext context) {
        try {
            return switch (format) {
                case REDIS_CLI -> RedisCliExport.render(stored);
                case SH -> ShellExport.render(stored, context.profile());
                case JUNIT -> JunitExport.render(stored, context.profile());
                case TCL -> TclExport.render(stored, context.profile());
                case MARKDOWN -> MarkdownExport.render(stored, context);
            };
        } catch (InexpressibleException e) {
            if (format == ExportFormat.SH) {
                return ShellExport.unable(stored, String.valueOf(e.getMessage()));
            }
            throw new BadInputException(stored.source() + " cannot be exported as " + format + ": " + e.getMessage());
        }
    }
}
