package dev.xcheck.tools.export;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.xcheck.cases.Case;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.target.TestServers;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import redis.clients.jedis.exceptions.JedisConnectionException;

/** A real server, and the means to run each kind of export against it. */
final class ExportRig implements AutoCloseable {
    static final ExportContext INTENDED =
            new ExportContext(Profile.named("redis-8.2.3").withoutDefects(), Optional.empty(), Optional.empty());

    /** @param status 0 for a pass and 1 for a failed check */
    record Result(int status, String output) {}

    private final Path folder;
    private final ProcessBuilder program;
    private final String port;
    private Process server;

    ExportRig(String release, Path parent, String... more) throws Exception {
        this(
                parent,
                Stream.concat(
                                Stream.of(
                                        programOf(release),
                                        "--save",
                                        "",
                                        "--enable-debug-command",
                                        "yes",
                                        "--hz",
                                        "500",
                                        "--repl-diskless-sync-delay",
                                        "0",
                                        "--crash-memcheck-enabled",
                                        "no"),
                                Stream.of(more))
                        .toArray(String[]::new));
    }

    private ExportRig(Path parent, String... command) throws Exception {
        folder = Files.createTempDirectory(parent, "server");
        port = freePort();
        program = new ProcessBuilder(Stream.concat(
                                Stream.of(command),
                                Stream.of("--bind", "127.0.0.1", "--port", port, "--dir", folder.toString()))
                        .toList())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile());
        server = program.start();
        await("PING", "PONG");
    }

    static ExportRig kvrocks(Path parent) throws Exception {
        return new ExportRig(parent, TestServers.kvrocksProgram().toString());
    }

    private static String programOf(String release) {
        String target = TestServers.named(release);
        assumeTrue(target.startsWith("exec:"), release + " can be had only in a container");
        return target.substring("exec:".length());
    }

    void restart() throws Exception {
        close();
        server = program.start();
        await("PING", "PONG");
    }

    static String freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return Integer.toString(socket.getLocalPort());
        }
    }

    String port() {
        return port;
    }

    /** What redis-cli prints for these lines. */
    String cli(String lines) throws Exception {
        return execute(lines, TestServers.redisCli().toString(), "--no-raw", "-p", port)
                .output()
                .strip();
    }

    void await(String query, String wanted) throws Exception {
        long deadline = System.nanoTime() + Duration.ofSeconds(20).toNanos();
        while (!cli(query).contains(wanted)) {
            assertThat(System.nanoTime())
                    .as("time for %s to give %s", query, wanted)
                    .isLessThan(deadline);
            Thread.sleep(20);
        }
    }

    Result run(Case stored, ExportFormat format) throws Exception {
        return switch (format) {
            case SH -> sh(stored, "127.0.0.1", port);
            case TCL -> tcl(stored, port);
            default -> junit(stored);
        };
    }

    /** Runs it with nothing but redis-cli on the PATH. */
    Result sh(Case stored, String... arguments) throws Exception {
        return sh(write(stored, ExportFormat.SH, "repro.sh"), arguments);
    }

    Result sh(Path repro) throws Exception {
        return execute(
                "",
                "env",
                "PATH=" + TestServers.redisCli().getParent() + ":/usr/bin:/bin",
                "/bin/sh",
                repro.toString(),
                "127.0.0.1",
                port);
    }

    private Result sh(String repro, String... arguments) throws Exception {
        Path bin = Files.createTempDirectory(folder, "bin");
        Path link = Files.createSymbolicLink(bin.resolve("redis-cli"), TestServers.redisCli());
        List<String> command = new ArrayList<>(List.of("env", "PATH=" + bin, "/bin/sh", repro));
        command.addAll(List.of(arguments));
        Result result = execute("", command.toArray(String[]::new));
        Files.delete(link);
        return result;
    }

    Result tcl(Case stored, String outerPort) throws Exception {
        assumeTrue(execute("", "/bin/sh", "-c", "command -v tclsh").status() == 0, "there is no tclsh");
        Path suite = folder.resolve("suite.tcl");
        try (InputStream in = ExportRig.class.getResourceAsStream("suite.tcl")) {
            Files.write(suite, in.readAllBytes());
        }
        return execute("", "tclsh", suite.toString(), write(stored, ExportFormat.TCL, "repro.tcl"), port, outerPort);
    }

    private Result junit(Case stored) throws Exception {
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        String source = write(stored, ExportFormat.JUNIT, "ReproTest.java");
        int status = ToolProvider.getSystemJavaCompiler().run(null, null, errors, "-proc:none", source);
        assertThat(status).as(errors.toString(ISO_8859_1)).isZero();
        System.setProperty("redis.port", port);
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, ExportRig.class.getClassLoader())) {
            Constructor<?> constructor = loader.loadClass("ReproTest").getDeclaredConstructor();
            constructor.setAccessible(true);
            Object test = constructor.newInstance();
            Result result = invoke(test, "reproduce");
            if (server.isAlive()) {
                assertThat(invoke(test, "cleanUp").status()).isZero();
            }
            return result;
        } finally {
            System.clearProperty("redis.port");
        }
    }

    private Result invoke(Object test, String name) throws Exception {
        Method method = test.getClass().getDeclaredMethod(name);
        method.setAccessible(true);
        try {
            method.invoke(test);
            return new Result(0, "");
        } catch (InvocationTargetException e) {
            Throwable cause = e.getCause();
            boolean died = cause instanceof JedisConnectionException && server.waitFor(5, TimeUnit.SECONDS);
            return new Result(cause instanceof AssertionError || died ? 1 : 2, cause.toString());
        }
    }

    private String write(Case stored, ExportFormat format, String name) throws IOException {
        return Files.writeString(folder.resolve(name), Export.render(stored, format, INTENDED))
                .toString();
    }

    private Result execute(String input, String... command) throws Exception {
        Path output = folder.resolve("output");
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectInput(
                        Files.writeString(folder.resolve("input"), input + "\n").toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(process.waitFor(60, TimeUnit.SECONDS))
                    .as("%s ends", command[0])
                    .isTrue();
            return new Result(process.exitValue(), Files.readString(output, ISO_8859_1));
        } finally {
            process.destroyForcibly();
        }
    }

    /** Whether some text in a case was run as code, and so made this file. */
    boolean has(String file) {
        return Files.exists(folder.resolve(file));
    }

    @Override
    public void close() {
        server.destroyForcibly().onExit().join();
    }
}
