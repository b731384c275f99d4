package dev.xcheck.tools.export;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.xcheck.cases.Case;
import dev.xcheck.io.Resources;
import dev.xcheck.target.TestServers;
import dev.xcheck.target.launch.PathPrograms;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import redis.clients.jedis.exceptions.JedisConnectionException;

/** A real server, and the means to run each kind of export against it. */
final class ExportRig implements AutoCloseable {
    /** Servers that start side by side must not be given the same port. */
    private static final Set<Integer> PORTS_GIVEN = ConcurrentHashMap.newKeySet();

    /** @param status 0 for a pass and 1 for a failed check */
    record Result(int status, String output) {}

    private final Path folder;
    private final List<String> command;
    private final String port;
    private final Process server;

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
                                        "--repl-diskless-sync",
                                        "no",
                                        "--repl-diskless-load",
                                        "swapdb",
                                        "--crash-memcheck-enabled",
                                        "no"),
                                Stream.of(more))
                        .toList());
    }

    private ExportRig(Path parent, List<String> command) throws Exception {
        this.command = command;
        folder = Files.createTempDirectory(parent, "server");
        port = freePort();
        server = new ProcessBuilder(Stream.concat(
                                command.stream(),
                                Stream.of("--bind", "127.0.0.1", "--port", port, "--dir", folder.toString()))
                        .toList())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        await("PING", "PONG");
    }

    static ExportRig kvrocks(Path parent) throws Exception {
        return new ExportRig(parent, List.of(TestServers.kvrocksProgram().toString()));
    }

    private static String programOf(String release) {
        String target = TestServers.named(release);
        assumeTrue(target.startsWith("exec:"), release + " can be had only in a container");
        return target.substring("exec:".length());
    }

    /** Another server of the same kind, with more flags. */
    ExportRig another(String... flags) throws Exception {
        return new ExportRig(
                folder, Stream.concat(command.stream(), Stream.of(flags)).toList());
    }

    boolean endsWithin(Duration time) throws InterruptedException {
        return server.waitFor(time.toMillis(), TimeUnit.MILLISECONDS);
    }

    /**
     * It is below the range from which Linux takes a connection's own port, so that no client takes it before the
     * server does.
     */
    static String freePort() throws IOException {
        int port = ThreadLocalRandom.current().nextInt(10_000, 22_000);
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return PORTS_GIVEN.add(socket.getLocalPort()) ? Integer.toString(port) : freePort();
        } catch (BindException taken) {
            return freePort();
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
                    .as(
                            "time for %s to give %s, with this log:%n%s",
                            query, wanted, Files.readString(folder.resolve("log"), ISO_8859_1))
                    .isLessThan(deadline);
            Thread.sleep(20);
        }
    }

    Result run(Case stored, ExportFormat format) throws Exception {
        return run(Cases.export(stored, format), format);
    }

    /** Runs a script or a test, with whatever other servers it asks for. */
    Result run(String export, ExportFormat format) throws Exception {
        if (format == ExportFormat.JUNIT) {
            return JunitExports.run(export, port, folder)
                    .map(thrown -> new Result(
                            thrown instanceof AssertionError || thrown instanceof JedisConnectionException ? 1 : 2,
                            thrown.toString()))
                    .orElse(new Result(0, ""));
        } else if (format == ExportFormat.TCL) {
            try (ExportRig outer = export.contains("stream repl") ? another() : null) {
                return tcl(export, outer == null ? port : outer.port);
            }
        } else if (export.contains("NODE_HOST")) {
            return inCluster(export);
        } else if (!export.contains("REPLICA_HOST")) {
            return sh(export, "127.0.0.1", port);
        }
        try (ExportRig replica = replica()) {
            return sh(export, "127.0.0.1", port, "127.0.0.1", replica.port);
        }
    }

    ExportRig replica() throws Exception {
        ExportRig replica = another();
        replica.cli("REPLICAOF 127.0.0.1 " + port);
        replica.await("INFO replication", "master_link_status:up");
        return replica;
    }

    private Result inCluster(String script) throws Exception {
        String bus = freePort();
        try (ExportRig source = node(freePort());
                ExportRig target = node(bus)) {
            source.cli("CLUSTER SET-CONFIG-EPOCH 1\nCLUSTER ADDSLOTSRANGE 0 8191");
            target.cli("CLUSTER SET-CONFIG-EPOCH 2\nCLUSTER ADDSLOTSRANGE 8192 16383");
            source.cli("CLUSTER MEET 127.0.0.1 " + target.port + " " + bus);
            for (ExportRig node : List.of(source, target)) {
                node.await("CLUSTER INFO", "cluster_state:ok");
                node.await("CLUSTER INFO", "cluster_current_epoch:2");
            }
            return sh(script, "127.0.0.1", source.port, "127.0.0.1", target.port);
        }
    }

    private ExportRig node(String bus) throws Exception {
        return another(
                "--cluster-enabled",
                "yes",
                "--cluster-port",
                bus,
                "--cluster-allow-replica-migration",
                "no",
                "--cluster-slot-stats-enabled",
                "yes");
    }

    /** Runs it with nothing on the PATH but redis-cli and the programs that the manual names. */
    Result sh(String script, String... arguments) throws Exception {
        Path bin = TestServers.redisCli().getParent();
        boolean needsMore =
                Pattern.compile("\\b(sed|sleep [0-9])\\b").matcher(script).find()
                        || (script.contains("mktemp")
                                && !cli("CLIENT UNBLOCK 0").equals("(integer) 0"));
        List<String> words = new ArrayList<>(List.of(
                "env", "PATH=" + bin + (needsMore ? ":/usr/bin:/bin" : ""), "/bin/sh", write("repro.sh", script)));
        words.addAll(List.of(arguments));
        return execute("", words.toArray(String[]::new));
    }

    Result tcl(String test, String outerPort) throws Exception {
        assumeTrue(
                new PathPrograms(System.getenv("PATH")).named("tclsh").findAny().isPresent(), "there is no tclsh");
        return execute(
                "",
                "tclsh",
                write("suite.tcl", Resources.text("tools/export/suite.tcl")),
                write("repro.tcl", test),
                port,
                outerPort);
    }

    private String write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    private Result execute(String input, String... words) throws Exception {
        Path output = folder.resolve("output");
        Process process = new ProcessBuilder(words)
                .directory(folder.toFile())
                .redirectInput(
                        Files.writeString(folder.resolve("input"), input + "\n").toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(process.waitFor(60, TimeUnit.SECONDS))
                    .as("%s ends, given %s", words[0], input)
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
