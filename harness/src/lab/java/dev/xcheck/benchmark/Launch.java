package dev.xcheck.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * One {@code fuzz} of the built jar, in a process of its own.
 *
 * @param secondsToFirstLine by which the server has been started and probed
 * @param seconds spent checking after that
 */
record Launch(double secondsToFirstLine, double seconds, long commands) {
    static final List<String> LAUNCHER = List.of("./xcheck");
    static final List<String> PLAIN_JAVA = List.of("java", "-jar", "harness/target/xcheck.jar");

    static Launch fuzz(List<String> program, Setup setup, String... options) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("xcheck-benchmark-");
        List<String> command = new ArrayList<>(program);
        command.addAll(List.of("fuzz", "--target=" + setup.targetName, "--seed=" + setup.seed));
        command.addAll(List.of("--corpus=" + folder, "--out=" + folder.resolve("out")));
        command.addAll(List.of(options));
        long start = System.nanoTime();
        Process process =
                new ProcessBuilder(command).redirectError(Redirect.DISCARD).start();
        try (BufferedReader output = process.inputReader()) {
            output.readLine();
            double toFirstLine = (System.nanoTime() - start) / 1e9;
            output.transferTo(Writer.nullWriter());
            if (process.waitFor() > 1) {
                throw new IOException("exit " + process.exitValue() + " from " + String.join(" ", command));
            }
            JsonNode report = new ObjectMapper()
                    .readTree(folder.resolve("out/report.json").toFile());
            return new Launch(
                    toFirstLine,
                    report.get("seconds").asDouble(),
                    report.get("commands").asLong());
        } finally {
            delete(folder);
        }
    }

    private static void delete(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    double rate() {
        return commands / seconds;
    }
}
