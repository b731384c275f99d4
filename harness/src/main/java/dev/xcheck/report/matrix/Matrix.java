package dev.xcheck.report.matrix;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.xcheck.check.Severity;
import dev.xcheck.report.ReportFiles;
import dev.xcheck.report.RunChanges;
import dev.xcheck.result.Bug;
import dev.xcheck.result.CaseResult;
import dev.xcheck.result.CaseResult.Result;
import dev.xcheck.result.Finding;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.ServerDescription;
import dev.xcheck.result.Verdict;
import dev.xcheck.text.TextFormat;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Cases by server, and the folders that were named and hold no report. */
public record Matrix(List<Column> columns, List<Row> rows, List<Path> unreported) {
    /** The worst result first, then the worst severity, then the most servers that have that result. */
    private static final Comparator<Row> ORDER = Comparator.comparing(Row::worst)
            .thenComparing(row -> row.severity().map(Severity::ordinal).orElse(Integer.MAX_VALUE))
            .thenComparingLong(row -> -row.cells().stream()
                    .filter(cell -> cell.result() == row.worst())
                    .count())
            .thenComparing(Row::id);

    /** One server's run, its shards joined. {@code version} has a number after it if another column has the same. */
    public record Column(String version, RunResult run) {
        String name() {
            return run.server().name();
        }

        String label() {
            return name() + " " + version;
        }
    }

    /** A stored case, or a bug that some run found without one. It has a cell for each column. */
    record Row(String id, String title, Optional<String> link, boolean stored, List<Cell> cells) {
        Optional<Severity> severity() {
            return cells.stream()
                    .flatMap(cell -> cell.severity().stream())
                    .sorted()
                    .findFirst();
        }

        Result worst() {
            return cells.stream().map(Cell::result).sorted().findFirst().orElseThrow();
        }
    }

    /** {@code severity} is there if the row's own bug has shown. */
    record Cell(Result result, Optional<String> finding, Optional<String> reason, Optional<Severity> severity) {
        static final Cell ABSENT = new Cell(Result.NOT_RUN, Optional.empty(), Optional.empty(), Optional.empty());

        static Cell of(CaseResult result, RunResult run) {
            Optional<Severity> severity = run.findings().stream()
                    .filter(finding ->
                            result.result().isFailure() && result.finding().equals(Optional.of(finding.id())))
                    .filter(finding -> finding.status() != Finding.Status.FIXED)
                    .map(Finding::severity)
                    .sorted()
                    .findFirst();
            return new Cell(result.result(), result.finding(), result.reason(), severity);
        }
    }

    /** Joins the shards of each server. The columns are in the order of the runs, of which there must be one. */
    public static Matrix of(Map<Path, RunResult> byFolder, List<Path> unreported) {
        List<Column> columns = new ArrayList<>();
        byFolder.entrySet().stream()
                .collect(groupingBy(
                        entry -> server(entry.getValue(), entry.getKey()),
                        LinkedHashMap::new,
                        toMap(Map.Entry::getKey, Map.Entry::getValue, (one, same) -> one, LinkedHashMap::new)))
                .values()
                .forEach(shards -> columns.add(column(Shards.join(shards), columns)));
        return new Matrix(
                List.copyOf(columns), rows(columns.stream().map(Column::run).toList()), unreported);
    }

    /** A whole run is a column of its own. Shards do not tell builds apart by path, which differs between machines. */
    private static List<Object> server(RunResult run, Path folder) {
        ServerDescription server = run.server();
        return List.of(server.toString(), server.digest(), run.shard().count() == 1 ? folder : "");
    }

    /** What the second has changed, if these are two runs of one server. */
    public Optional<RunChanges> changes() {
        return columns.size() == 2
                        && columns.stream()
                                        .map(column -> column.run().server().toString())
                                        .distinct()
                                        .count()
                                == 1
                ? Optional.of(
                        RunChanges.between(columns.get(0).run(), columns.get(1).run()))
                : Optional.empty();
    }

    /** The same for the second run's own reports. */
    public Optional<RunChanges> changesUpTo(Column column) {
        return columns.indexOf(column) == 1 ? changes() : Optional.empty();
    }

    private static Column column(RunResult run, List<Column> earlier) {
        long namesakes = earlier.stream()
                .filter(column ->
                        column.run().server().toString().equals(run.server().toString()))
                .count();
        return new Column(run.server().version() + (namesakes == 0 ? "" : " (" + (namesakes + 1) + ")"), run);
    }

    private static List<Row> rows(List<RunResult> runs) {
        List<Map<String, Cell>> results = runs.stream().map(Matrix::cells).toList();
        Map<String, Row> rows = new LinkedHashMap<>();
        runs.stream()
                .flatMap(run -> run.cases().stream())
                .forEach(stored -> rows.computeIfAbsent(stored.id(), id -> row(stored, true, results)));
        runs.stream()
                .flatMap(run -> run.bugs().stream())
                .map(Bug::simplest)
                .forEach(simplest -> rows.computeIfAbsent(simplest.id(), id -> row(result(simplest), false, results)));
        return rows.values().stream().sorted(ORDER).toList();
    }

    /** A case that passes does not outweigh a probe or a generated script that shows its bug. */
    private static Map<String, Cell> cells(RunResult run) {
        return Stream.concat(
                        run.cases().stream().map(stored -> withoutBystanding(stored, run)),
                        run.findings().stream().map(Matrix::result))
                .sorted(CaseResult.WORST_FIRST)
                .collect(toMap(CaseResult::id, result -> Cell.of(result, run), (worst, other) -> worst));
    }

    /**
     * One bug may fail many cases: a named defect, one that even the probes show, or any of another implementation. It
     * has its own row, so it is left out of theirs.
     */
    private static CaseResult withoutBystanding(CaseResult stored, RunResult run) {
        boolean isRedisDerived = run.server().fidelity().isRedisDerived();
        boolean bystander = stored.result() == Result.NEW
                && !stored.showsItsOwnBug()
                && run.findings().stream()
                        .filter(finding -> stored.finding().equals(Optional.of(finding.id())))
                        .anyMatch(finding -> !isRedisDerived
                                || finding.named()
                                || finding.provenance().origin() == Finding.Origin.PROBE);
        return bystander
                ? new CaseResult(
                        stored.id(), stored.title(), stored.link(), Result.OTHER, stored.finding(), stored.reason())
                : stored;
    }

    private static CaseResult result(Finding finding) {
        return new CaseResult(
                finding.id(),
                finding.title(),
                finding.link(),
                Result.of(finding.status()),
                Optional.of(finding.id()),
                Optional.empty());
    }

    private static Row row(CaseResult first, boolean stored, List<Map<String, Cell>> results) {
        List<Cell> cells = results.stream()
                .map(byId -> byId.getOrDefault(first.id(), Cell.ABSENT))
                .toList();
        return new Row(first.id(), first.title(), first.link(), stored, cells);
    }

    /** The rows of stored cases, or the others. */
    List<Row> rows(boolean stored) {
        return rows.stream().filter(row -> row.stored() == stored).toList();
    }

    /** How many rows have the result on each server. */
    List<Long> totals(Result result) {
        return IntStream.range(0, columns.size())
                .mapToObj(column -> rows.stream()
                        .filter(row -> row.cells().get(column).result() == result)
                        .count())
                .toList();
    }

    /** Where a column's own reports go, within the matrix's folder. */
    public String folder(Column column) {
        return ReportFiles.SERVERS + "/" + (columns.indexOf(column) + 1) + "-" + TextFormat.slug(column.label());
    }

    /** A failure anywhere fails it; a pass needs every server to have passed. A later run of a program replaces one. */
    public Verdict verdict() {
        if (changes().isPresent()
                && unreported.isEmpty()
                && columns.stream()
                                .map(column -> List.of(
                                        column.run().server().source(),
                                        column.run().server().digest()))
                                .distinct()
                                .count()
                        == 1
                && columns.get(1).run().verdict() == Verdict.PASS) {
            return Verdict.PASS;
        }
        if (count(Verdict.FAIL) > 0) {
            return Verdict.FAIL;
        }
        return count(Verdict.PASS) == columns.size() && unreported.isEmpty() ? Verdict.PASS : Verdict.NO_VERDICT;
    }

    long count(Verdict verdict) {
        return columns.stream()
                .filter(column -> column.run().verdict() == verdict)
                .count();
    }
}
