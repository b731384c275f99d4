package dev.xcheck.tools.export;

/** An export's text, or the reason why there is none. */
public sealed interface ExportResult {
    record Text(String text) implements ExportResult {}

    /** The reason says what the format cannot express and what to use instead, as a clause in lower case. */
    record Unavailable(String reason) implements ExportResult {}
}
