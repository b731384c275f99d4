package dev.xcheck.tools.export;

import static java.util.stream.Collectors.joining;

import dev.xcheck.check.Evidence;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.text.TextFormat;
import java.util.List;
import java.util.stream.Stream;

/** The expected and the actual value as a script or a test tells them to its reader. */
final class RecordedValues {
    private static final int MOST_LINES = 30;
    private static final int LONGEST_LINE = 200;

    private RecordedValues() {}

    /** Lines of printable ASCII in redis-cli's notation; none if no value is recorded. */
    static List<String> lines(Repro repro) {
        Symptom symptom = repro.symptom();
        String place = (symptom.query().isEmpty() ? "" : " of " + Quoting.join(symptom.query()))
                + (symptom.path().equals(ReplyPath.WHOLE) ? "" : " at " + symptom.path());
        String server = repro.server().isEmpty() ? "" : ", on " + repro.server();
        return Stream.concat(
                        symptom.expected().stream().flatMap(value -> section("Expected" + place, value, symptom)),
                        symptom.actual().stream().flatMap(value -> section("Actual" + server, value, symptom)))
                .map(line -> Quoting.escape(
                        Bytes.of(TextFormat.shortened(line, LONGEST_LINE)).chars()))
                .toList();
    }

    /** The same as comments of the shell or of Tcl, followed by an empty line. */
    static String comment(Repro repro) {
        List<String> lines = lines(repro);
        return lines.isEmpty() ? "" : lines.stream().collect(joining("\n# ", "#\n# ", "\n"));
    }

    private static Stream<String> section(String heading, Evidence.Printed value, Symptom symptom) {
        List<String> lines = symptom.printsAlike() ? List.of(value.text()) : value.lines();
        Stream<String> shown = Stream.concat(
                lines.stream().limit(MOST_LINES), lines.size() > MOST_LINES ? Stream.of("...") : Stream.empty());
        return Stream.concat(Stream.of(heading + ":"), shown.map(line -> "  " + line));
    }
}
