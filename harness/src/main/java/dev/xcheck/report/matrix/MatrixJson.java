package dev.xcheck.report.matrix;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.xcheck.report.RunChanges;
import dev.xcheck.report.json.ReportJson;
import dev.xcheck.result.Bug;
import dev.xcheck.text.EnumNames;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** matrix.json. Fields may be added within a format, and none is ever removed or changed. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record MatrixJson(
        int format,
        String verdict,
        List<Server> servers,
        List<Row> cases,
        @Nullable Changes changes) {
    /** The IDs of bugs that only the second of two runs has, and of those that only the first has. */
    record Changes(@JsonProperty("new") List<String> added, List<String> gone) {
        static Changes of(RunChanges changes) {
            return new Changes(ids(changes.added()), ids(changes.gone()));
        }

        private static List<String> ids(List<Bug> bugs) {
            return bugs.stream().map(bug -> bug.simplest().id()).toList();
        }
    }

    record Server(String label, ReportJson.TargetJson target, String verdict, String folder) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Row(
            String id,
            String title,
            @Nullable String upstream,
            boolean stored,
            @Nullable String severity,
            List<String> results) {}

    public static String write(Matrix matrix) {
        List<Server> servers = matrix.columns().stream()
                .map(column -> new Server(
                        column.label(),
                        ReportJson.TargetJson.of(column.run().server()),
                        EnumNames.of(column.run().verdict()),
                        matrix.folder(column)))
                .toList();
        List<Row> rows = matrix.rows().stream()
                .map(row -> new Row(
                        row.id(),
                        row.title(),
                        row.link().orElse(null),
                        row.stored(),
                        row.severity().map(EnumNames::of).orElse(null),
                        row.cells().stream()
                                .map(cell -> EnumNames.of(cell.result()))
                                .toList()))
                .toList();
        return ReportJson.text(new MatrixJson(
                1,
                EnumNames.of(matrix.verdict()),
                servers,
                rows,
                matrix.changes().map(Changes::of).orElse(null)));
    }
}
