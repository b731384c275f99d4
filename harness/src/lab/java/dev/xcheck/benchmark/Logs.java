package dev.xcheck.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "log",
        description = "The time to replay and to shrink a MONITOR log, and a tenth of it, in a heap of 512 MB.")
final class Logs implements Callable<Integer> {
    private static final long START_MILLIS = 1_790_000_000_000L;
    private static final int STREAMS = 3;
    private static final int CONSUMERS = 4;

    @Mixin
    private Setup setup = new Setup();

    @Option(names = "--commands", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
    private int commands = 100_000;

    @Option(
            names = "--keep",
            paramLabel = "DIR",
            description = "Where the logs and reports go. Default: ${DEFAULT-VALUE}.")
    private Path folder = Path.of("reports", "latest", "logs");

    @Override
    public Integer call() throws IOException, InterruptedException {
        Files.createDirectories(folder);
        for (int size : List.of(commands / 10, commands)) {
            List<String> lines = lines(size);
            measure("replay", Files.write(folder.resolve(size + "-sound.log"), lines.subList(0, lines.size() - 1)));
            Path log = Files.write(folder.resolve(size + "-failing.log"), lines);
            for (String command : List.of("replay", "shrink")) {
                measure(command, log);
            }
        }
        return 0;
    }

    private void measure(String command, Path log) throws IOException, InterruptedException {
        Path output = folder.resolve(command + "-" + log.getFileName() + ".txt");
        ProcessBuilder xcheck = new ProcessBuilder(
                "./xcheck", command, log.toString(), "--target=" + setup.targetName, "--out=" + folder.resolve("out"));
        xcheck.environment().put("JAVA_TOOL_OPTIONS", "-Xmx512m");
        long start = System.nanoTime();
        xcheck.redirectErrorStream(true).redirectOutput(output.toFile()).start().waitFor();
        List<String> printed = Files.readAllLines(output);
        System.out.printf(
                "%-6s %-20s %5.1f s  %s%n",
                command, log.getFileName(), (System.nanoTime() - start) / 1e9, printed.get(printed.size() - 1));
    }

    /**
     * Queues that grow to a tenth of the log's length, with consumers that block, a reaper and trims. The last commands
     * leave a group with a negative lag, on a release that has that defect.
     */
    private static List<String> lines(int size) {
        List<String> lines = new ArrayList<>();
        IntStream.range(0, STREAMS)
                .forEach(stream -> lines.add(line(0, "admin", "XGROUP CREATE q" + stream + " g $ MKSTREAM")));
        int round = 0;
        for (; lines.size() < size - 2; round++) {
            String key = "q" + round % STREAMS;
            String consumer = "c" + round % CONSUMERS;
            String add = "XADD " + key + " * order " + round;
            String read = "XREADGROUP GROUP g " + consumer + " COUNT 5 BLOCK 2000 STREAMS " + key + " >";
            List<String> pair = List.of(line(round, consumer, read), line(round, "producer", add));
            lines.addAll(round % 2 == 0 ? pair : List.of(pair.get(1), pair.get(0)));
            if (round % 50 != 7) {
                lines.add(line(round, consumer, "XACK " + key + " g " + millis(round) + "-0"));
            }
            if (round % 100 == 99) {
                lines.add(line(round, "reaper", "XAUTOCLAIM " + key + " g reaper 5000 0 COUNT 10"));
                lines.add(line(round, "reaper", "XTRIM " + key + " MAXLEN ~ " + size / 10));
            }
        }
        lines.add(line(round, "admin", "XTRIM q0 MAXLEN 1"));
        lines.add(line(round, "admin", "XSETID q0 " + millis(round) + "-0 ENTRIESADDED 1"));
        return lines;
    }

    private static long millis(int round) {
        return START_MILLIS + 10L * round;
    }

    private static String line(int round, String connection, String command) {
        return "%d.%03d200 [0 %s] \"%s\""
                .formatted(millis(round) / 1000, millis(round) % 1000, connection, command.replace(" ", "\" \""));
    }
}
