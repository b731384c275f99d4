package dev.xcheck.report.matrix;

import static java.util.stream.Collectors.joining;

import dev.xcheck.report.Phrases;
import dev.xcheck.report.RunChanges;
import dev.xcheck.report.matrix.Matrix.Column;
import dev.xcheck.report.matrix.Matrix.Row;
import dev.xcheck.result.CaseResult.Result;
import dev.xcheck.result.Verdict;
import dev.xcheck.text.EnumNames;
import dev.xcheck.text.Markdown;
import dev.xcheck.text.TextFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A matrix in words: for the terminal, and as summary.md. */
public final class MatrixText {
    static final String UNSTORED = "Found without a stored case";

    private MatrixText() {}

    static String word(Result result) {
        return switch (result) {
            case NEW -> "NEW";
            case KNOWN -> "known";
            case FLAKY -> "flaky";
            case OTHER -> "other";
            case FIXED -> "fixed";
            case PASSED -> "pass";
            case NOT_RUN -> "-";
        };
    }

    static String meaning(Result result) {
        return switch (result) {
            case NEW -> "fails, and nothing excuses it";
            case KNOWN -> "fails, as a case or the baseline says it does";
            case FLAKY -> "failed once, and not again";
            case OTHER -> "shows some other bug, and not its own";
            case FIXED -> "was expected to fail, and passes";
            case PASSED -> "passes";
            case NOT_RUN -> "was not run there";
        };
    }

    /** The results that the matrix holds, which are those that need explaining. */
    static List<Result> legend(Matrix matrix) {
        return matrix.rows().stream()
                .flatMap(row -> row.cells().stream())
                .map(Matrix.Cell::result)
                .distinct()
                .sorted()
                .toList();
    }

    /** {@code FAIL  3 servers  46 cases  1 failed, 2 passed}. */
    public static String verdictLine(Matrix matrix) {
        long failed = matrix.count(Verdict.FAIL);
        long passed = matrix.count(Verdict.PASS);
        if (matrix.changes().isPresent()) {
            return String.join(
                    "  ",
                    Phrases.verdict(matrix.verdict()),
                    "2 runs of " + matrix.columns().get(0).label(),
                    matrix.changes().get().counts());
        }
        long others =
                matrix.columns().size() - failed - passed + matrix.unreported().size();
        return String.join(
                "  ",
                Phrases.verdict(matrix.verdict()),
                TextFormat.count(matrix.columns().size(), "server"),
                TextFormat.count(matrix.rows(true).size(), "case"),
                failed + " failed, " + passed + " passed" + (others == 0 ? "" : ", " + others + " with no verdict"));
    }

    /** All but the verdict. */
    public static List<String> table(Matrix matrix) {
        List<String> lines =
                new ArrayList<>(matrix.changes().map(RunChanges::lines).orElseGet(() -> cases(matrix)));
        lines.add("");
        matrix.columns().forEach(column -> lines.add(Phrases.verdictLine(column.run(), column.label())));
        lines.add("");
        return lines;
    }

    private static List<String> cases(Matrix matrix) {
        List<List<String>> grid = new ArrayList<>();
        grid.add(cells("", matrix.columns(), Column::name));
        grid.add(cells("", matrix.columns(), Column::version));
        Stream.concat(matrix.rows(true).stream(), matrix.rows(false).stream())
                .forEach(row -> grid.add(cells(row.id(), row.cells(), cell -> word(cell.result()))));
        List<String> lines = new ArrayList<>(aligned(grid));
        if (!matrix.rows(false).isEmpty()) {
            lines.addAll(lines.size() - matrix.rows(false).size(), List.of("", UNSTORED));
        }
        lines.add("");
        lines.addAll(aligned(legend(matrix).stream()
                .map(result -> List.of(word(result), meaning(result)))
                .toList()));
        return lines;
    }

    private static <T> List<String> cells(String first, List<T> rest, Function<T, String> text) {
        return Stream.concat(Stream.of(first), rest.stream().map(text)).toList();
    }

    private static List<String> aligned(List<List<String>> grid) {
        int[] widths = IntStream.range(0, grid.isEmpty() ? 0 : grid.get(0).size())
                .map(i ->
                        grid.stream().mapToInt(row -> row.get(i).length()).max().orElse(0))
                .toArray();
        String format = Arrays.stream(widths)
                .mapToObj(width -> "%-" + (width + 2) + "s")
                .collect(joining());
        return grid.stream()
                .map(row -> format.formatted(row.toArray()).stripTrailing())
                .toList();
    }

    public static String markdown(Matrix matrix) {
        List<String> lines = new ArrayList<>(List.of("# Cases by server", "", "**" + verdictLine(matrix) + "**", ""));
        matrix.columns()
                .forEach(column -> lines.add("- " + Markdown.text(Phrases.verdictLine(column.run(), column.label()))));
        matrix.unreported().forEach(folder -> lines.add("- " + Markdown.text(Phrases.noReportIn(folder))));
        matrix.changes().ifPresent(changes -> {
            lines.addAll(List.of("", "## Since the first run", ""));
            changes.lines().forEach(line -> lines.add("- " + Markdown.text(line)));
        });
        addTotals(lines, matrix);
        addTable(lines, "Case", matrix, matrix.rows(true));
        addTable(lines, UNSTORED, matrix, matrix.rows(false));

        return String.join("\n", lines) + "\n";
    }

    private static void addTotals(List<String> lines, Matrix matrix) {
        addHeader(lines, cells("Totals", matrix.columns(), column -> Markdown.text(column.label())));
        for (Result result : legend(matrix)) {
            lines.add(tableRow(
                    cells("`" + word(result) + "` " + meaning(result), matrix.totals(result), String::valueOf)));
        }
    }

    private static void addHeader(List<String> lines, List<String> headings) {
        lines.addAll(List.of("", tableRow(headings), tableRow(Collections.nCopies(headings.size(), "---"))));
    }

    private static void addTable(List<String> lines, String heading, Matrix matrix, List<Row> rows) {
        if (rows.isEmpty()) {
            return;
        }
        addHeader(
                lines,
                followedBy(cells(heading, matrix.columns(), column -> Markdown.text(column.label())), "Severity"));
        for (Row row : rows) {
            String name = Markdown.text(row.id() + ": " + row.title()) + Markdown.upstream(row.link());
            lines.add(tableRow(followedBy(cells(name, row.cells(), cell -> emphasised(cell.result())), severity(row))));
        }
    }

    static String severity(Row row) {
        return row.severity().map(EnumNames::of).orElse("");
    }

    private static List<String> followedBy(List<String> cells, String last) {
        return Stream.concat(cells.stream(), Stream.of(last)).toList();
    }

    private static String emphasised(Result result) {
        return result == Result.NEW || result == Result.KNOWN ? "**" + word(result) + "**" : word(result);
    }

    private static String tableRow(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |";
    }
}
