package dev.xcheck.target.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xcheck.model.profile.Release;
import dev.xcheck.target.resp.Polling;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The programs in the folders of a PATH. */
public record PathPrograms(String path) {
    /** Valkey 7 calls itself just "Server". */
    private static final Pattern BANNER = Pattern.compile("(Redis )?[Ss]erver v=(\\S+)");

    private static final Duration VERSION_LIMIT = Duration.ofSeconds(10);

    public record Installed(Path program, Release release) {}

    /** In order of the names, then of the folders. */
    public Stream<Path> named(String... names) {
        return Arrays.stream(names)
                .flatMap(name -> Arrays.stream(path.split(File.pathSeparator, -1))
                        .filter(folder -> !folder.isEmpty())
                        .map(folder -> Path.of(folder, name).toAbsolutePath()))
                .filter(PathPrograms::isProgram);
    }

    /** Each is asked what it is: a {@code redis-server} may well be a link to Valkey. */
    public Stream<Installed> servers() {
        return named("redis-server", "valkey-server").flatMap(program -> identify(program).stream());
    }

    private static Optional<Installed> identify(Path program) {
        try {
            Matcher banner = BANNER.matcher(output(VERSION_LIMIT, program, "--version"));
            if (!banner.find()) {
                return Optional.empty();
            }
            String product = banner.group(1) == null ? "valkey" : "redis";
            return Optional.of(new Installed(program, Release.of(product, banner.group(2))));
        } catch (IOException doesNotRun) {
            return Optional.empty();
        }
    }

    public static boolean isProgram(Path file) {
        return Files.isRegularFile(file) && Files.isExecutable(file);
    }

    /** Runs a program to its end. If it fails or overruns, the exception's message says how. */
    public static String output(Duration limit, Path program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(program.toString()));
        command.addAll(List.of(arguments));
        Path file = Files.createTempFile("xcheck-", ".out");
        try {
            Process process = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(file.toFile())
                    .start();
            awaitEnd(process, limit, program);
            String output = new String(Files.readAllBytes(file), UTF_8);
            if (process.exitValue() != 0) {
                throw new IOException(program.getFileName() + " failed: "
                        + new ServerLog(output).tail(1).strip());
            }
            return output;
        } finally {
            Files.delete(file);
        }
    }

    private static void awaitEnd(Process process, Duration limit, Path program) throws IOException {
        try {
            process.getOutputStream().close();
            if (!Polling.until(limit, () -> !process.isAlive())) {
                throw new IOException(program.getFileName() + " did not end in " + limit.toSeconds() + " s");
            }
        } finally {
            process.destroyForcibly();
        }
    }
}
