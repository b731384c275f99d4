package dev.xcheck.report.matrix;

import dev.xcheck.report.Phrases;
import dev.xcheck.report.ReportFiles;
import dev.xcheck.result.CaseResult.Result;
import dev.xcheck.text.EnumNames;
import dev.xcheck.text.Templates;
import dev.xcheck.text.TextFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** index.html of several servers: what {@code matrix.html} shows. */
public record MatrixPage(Matrix matrix) {
    record Server(
            String name, String version, String verdict, String tone, String counts, String source, String href) {}

    record Table(String heading, List<Row> rows) {}

    record Row(String id, String title, String upstream, List<Cell> cells) {}

    /** {@code href} leads to the finding, if there is one. */
    record Cell(String result, String word, String meaning, String href) {
        static Cell of(Result result, String detail, String href) {
            return new Cell(EnumNames.of(result), MatrixText.word(result), MatrixText.meaning(result) + detail, href);
        }
    }

    public static String write(Matrix matrix) {
        MatrixPage page = new MatrixPage(matrix);
        return Templates.page(
                page.verdict() + " cases by server - xcheck",
                "report/matrix/matrix.html",
                page,
                "report/html/report.css",
                "report/matrix/matrix.css");
    }

    String verdict() {
        return Phrases.verdict(matrix.verdict());
    }

    String tone() {
        return EnumNames.of(matrix.verdict());
    }

    String headline() {
        return TextFormat.count(matrix.rows(true).size(), "case") + " on "
                + TextFormat.count(matrix.columns().size(), "server");
    }

    /** Why a server, or a folder, has no verdict. */
    List<String> doubts() {
        return Stream.concat(
                        matrix.columns().stream()
                                .flatMap(column ->
                                        column.run().doubt().map(why -> column.label() + ": " + why).stream()),
                        matrix.unreported().stream().map(Phrases::noReportIn))
                .toList();
    }

    List<String> changes() {
        return matrix.changes().map(RunChanges::lines).orElse(List.of());
    }

    List<Server> servers() {
        return matrix.columns().stream()
                .map(column -> new Server(
                        column.name(),
                        column.version(),
                        Phrases.verdict(column.run().verdict()),
                        EnumNames.of(column.run().verdict()),
                        Phrases.counts(column.run().bugs()),
                        column.run().server().source(),
                        page(column)))
                .toList();
    }

    List<Table> tables() {
        return Stream.of(true, false)
                .map(stored -> new Table(
                        stored ? "Stored cases" : MatrixText.UNSTORED,
                        matrix.rows(stored).stream().map(this::row).toList()))
                .filter(table -> !table.rows().isEmpty())
                .toList();
    }

    List<Cell> legend() {
        return MatrixText.legend(matrix).stream()
                .map(result -> Cell.of(result, "", ""))
                .toList();
    }

    private Row row(Matrix.Row row) {
        List<Cell> cells = IntStream.range(0, row.cells().size())
                .mapToObj(i -> cell(row.cells().get(i), matrix.columns().get(i)))
                .toList();
        return new Row(
                row.id(),
                row.title(),
                row.link().filter(TextFormat::isWebAddress).orElse(""),
                cells);
    }

    private Cell cell(Matrix.Cell cell, Matrix.Column column) {
        return Cell.of(
                cell.result(),
                cell.reason().or(cell::finding).map(detail -> ": " + detail).orElse(""),
                cell.finding().map(id -> page(column) + "#finding-" + id).orElse(""));
    }

    private String page(Matrix.Column column) {
        return matrix.folder(column) + "/" + ReportFiles.PAGE;
    }
}
