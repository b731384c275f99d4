package dev.xcheck.report;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.xcheck.check.Severity;
import dev.xcheck.check.Signature;
import dev.xcheck.report.json.ReportJson;
import dev.xcheck.result.RunResult;
import dev.xcheck.script.Script;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A stored report of Redis 8.2.3 for a test to change. It has two new findings, {@code idle-claimer-unsent} and
 * {@code acked-after-destroy}, the known {@code approx-acked-noop}, and a case for each.
 */
public final class SampleRun {
    private static final Path FILE = Path.of("src/test/resources/dev/xcheck/format-1/run/report.json");
    private static final ObjectMapper JSON = new ObjectMapper();

    private SampleRun() {}

    /** Writes the changed report into the folder, and reads it from there. */
    public static RunResult in(Path folder, Consumer<ObjectNode> change) {
        try {
            ObjectNode report = (ObjectNode) JSON.readTree(FILE.toFile());
            change.accept(report);
            Path file = Files.createDirectories(folder).resolve(ReportFiles.REPORT);
            JSON.writeValue(file.toFile(), report);
            return ReportJson.read(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Adds a new finding that fails at its last step, and gives it. Its title is its ID. */
    public static ObjectNode addFinding(
            ObjectNode report, String id, Severity severity, String signature, String... steps) {
        Signature parsed = Signature.parse(signature);
        int length = Script.of(steps).steps().size();
        ObjectNode finding = report.withArray("findings")
                .addObject()
                .put("id", id)
                .put("status", "new")
                .put("check", parsed.check().toString())
                .put("field", parsed.field())
                .put("expected", "(integer) 1")
                .put("actual", "(integer) 2")
                .put("explanation", "")
                .put("step", length)
                .put("query", "")
                .put("path", "reply");
        finding.putArray("variants");
        finding.putObject("internal")
                .put("named", false)
                .put("command", parsed.command().orElse(""))
                .put("manner", parsed.kind().words())
                .put("severity", severity.toString())
                .put("origin", "generated")
                .put("lead", id)
                .put(
                        "caseText",
                        "xcheck-case: 1\ntitle: %s\nid: %s\ncheck: %s\nstep: %d\n\n"
                                        .formatted(id, id, parsed.check(), length)
                                + Stream.of(steps)
                                        .map(step -> "> " + step + "\n")
                                        .collect(joining()));
        return finding;
    }

    /** The element of {@code findings} or {@code cases} that has the ID. */
    public static ObjectNode find(ObjectNode report, String list, String id) {
        for (JsonNode element : report.get(list)) {
            if (element.get("id").asText().equals(id)) {
                return (ObjectNode) element;
            }
        }
        throw new IllegalArgumentException("the sample has no " + id + " among its " + list);
    }

    public static void removeFinding(ObjectNode report, String id) {
        report.withArray("findings")
                .removeIf(finding -> finding.get("id").asText().equals(id));
    }
}
