package dev.xcheck.report.html;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import dev.xcheck.result.Finding;
import dev.xcheck.result.RunResult;
import dev.xcheck.tools.export.Export;
import dev.xcheck.tools.export.ExportFormat;
import dev.xcheck.tools.export.ExportResult;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

/** A finding's button for each export. */
record ExportButtons(List<Button> buttons) {
    private static final int LONGEST_EXPORT = 50_000;

    /** An export's text, or else why the page does not hold it. */
    record Button(ExportFormat format, String text, String lacking) {}

    static ExportButtons of(Finding finding, RunResult run) {
        return new ExportButtons(Stream.of(ExportFormat.values())
                .map(format -> button(format, Export.of(finding, run, format)))
                .toList());
    }

    private static Button button(ExportFormat format, ExportResult export) {
        if (export instanceof ExportResult.Unavailable unavailable) {
            return new Button(format, "", unavailable.reason());
        }
        String text = ((ExportResult.Text) export).text();
        return text.length() <= LONGEST_EXPORT
                ? new Button(format, text, "")
                : new Button(format, "", "too long for this page; use xcheck export");
    }

    /** Why buttons are disabled, with each reason once. */
    List<String> reasons() {
        return buttons.stream()
                .filter(button -> !button.lacking().isEmpty())
                .collect(groupingBy(
                        Button::lacking,
                        LinkedHashMap::new,
                        mapping(button -> button.format().toString(), joining(", "))))
                .entrySet()
                .stream()
                .map(formats -> "Not as " + formats.getValue() + ": " + formats.getKey())
                .toList();
    }

    boolean hasRepro() {
        return buttons.stream()
                .anyMatch(button ->
                        button.format() == ExportFormat.SH && button.lacking().isEmpty());
    }
}
