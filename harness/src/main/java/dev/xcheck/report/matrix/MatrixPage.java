package dev.xcheck.report.matrix;

import static java.util.stream.Collectors.joining;

import dev.xcheck.report.Phrases;
import dev.xcheck.report.ReportFiles;
import dev.xcheck.result.Bug;
import dev.xcheck.result.CaseResult.Result;
import dev.xcheck.result.Verdict;
import dev.xcheck.text.EnumNames;
import dev.xcheck.text.Templates;
import dev.xcheck.text.TextFormat;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** index.html of several servers: what {@code matrix.html} shows. */
public record MatrixPage(Matrix matrix) {
    record Server(String name, String version, String verdict, String tone, String href) {}

    record Table(String heading, List<Row> rows) {}

    /** {@code failing} is such as {@code fails on 3 of 12}. */
    record Row(String id, String title, String upstream, String severity, String failing, List<Cell> cells) {}

    /** {@code href} leads to the finding, or to the reason why the case was not run, if there is one. */
    record Cell(String result, String word, String href) {
        static Cell of(Result result, String href) {
            return new Cell(EnumNames.of(result), MatrixText.word(result), href);
        }
    }

    /** A line of the legend, with how often each server has that result. */
    record Total(Cell cell, String meaning, List<Long> counts) {}

    /** A bug that only one of two runs has. */
    record Change(String word, String title, String href) {}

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

    boolean comparesTwoRuns() {
        return matrix.changes().isPresent();
    }

    List<Change> changes() {
        return matrix.changes().stream()
                .flatMap(changes -> Stream.concat(
                        changes.added().stream()
                                .map(bug -> change("new", bug, matrix.columns().get(1))),
                        changes.gone().stream()
                                .map(bug -> change(
                                        changes.goneWord(),
                                        bug,
                                        matrix.columns().get(0)))))
                .toList();
    }

    private Change change(String word, Bug bug, Matrix.Column column) {
        return new Change(
                word,
                bug.title(),
                page(column) + "#" + ReportFiles.anchorOf(bug.simplest().id()));
    }

    List<Server> servers() {
        return matrix.columns().stream()
                .map(column -> new Server(
                        column.name(),
                        column.version(),
                        Phrases.verdict(column.run().verdict()),
                        EnumNames.of(column.run().verdict()),
                        page(column)))
                .toList();
    }

    /** Their names, since a narrow screen shows only the first few columns. */
    String failingServers() {
        return matrix.columns().stream()
                .filter(column -> column.run().verdict() == Verdict.FAIL)
                .map(Matrix.Column::label)
                .collect(joining(", "));
    }

    /** The stored cases first, unless the other table has a worse result. */
    List<Table> tables() {
        return Stream.of(true, false)
                .filter(stored -> !matrix.rows(stored).isEmpty())
                .sorted(Comparator.comparing(
                        stored -> matrix.rows(stored).get(0).worst()))
                .map(stored -> new Table(
                        stored ? "Stored cases" : MatrixText.UNSTORED,
                        matrix.rows(stored).stream().map(this::row).toList()))
                .toList();
    }

    List<Total> totals() {
        return MatrixText.legend(matrix).stream()
                .map(result -> new Total(Cell.of(result, ""), MatrixText.meaning(result), matrix.totals(result)))
                .toList();
    }

    private Row row(Matrix.Row row) {
        List<Cell> cells = IntStream.range(0, row.cells().size())
                .mapToObj(
                        i -> cell(row.id(), row.cells().get(i), matrix.columns().get(i)))
                .toList();
        long failing =
                row.cells().stream().filter(cell -> cell.result().isFailure()).count();
        long ran = row.cells().stream()
                .filter(cell -> cell.result() != Result.NOT_RUN)
                .count();
        return new Row(
                row.id(),
                row.title(),
                row.link().filter(TextFormat::isWebAddress).orElse(""),
                MatrixText.severity(row),
                failing == 0 ? "" : "fails on " + failing + " of " + ran + " tried",
                cells);
    }

    private Cell cell(String id, Matrix.Cell cell, Matrix.Column column) {
        return Cell.of(
                cell.result(),
                cell.finding()
                        .map(ReportFiles::anchorOf)
                        .or(() -> cell.reason().map(any -> ReportFiles.anchorOfCase(id)))
                        .map(anchor -> page(column) + "#" + anchor)
                        .orElse(""));
    }

    private String page(Matrix.Column column) {
        return matrix.folder(column) + "/" + ReportFiles.PAGE;
    }
}
