package dev.xcheck.target;

import static org.junit.jupiter.api.Assumptions.abort;

import dev.xcheck.io.Environment;
import dev.xcheck.target.external.ExternalServerOptions;
import dev.xcheck.target.launch.ContainerLauncher;
import dev.xcheck.target.launch.PathPrograms;
import dev.xcheck.target.launch.ProcessLauncher;
import dev.xcheck.target.resolve.TargetParser;
import dev.xcheck.target.run.ServerTarget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Real servers for tests. */
public final class TestServers {
    /** Where {@code .ci/test-server} installs them. */
    private static final Path INSTALLED = Environment.variable("XCHECK_TEST_SERVERS")
            .map(Path::of)
            .orElse(Environment.userCache().resolve("xcheck-test-servers"))
            .toAbsolutePath();

    private static final Map<Optional<String>, ServerTarget> TARGETS = new ConcurrentHashMap<>();

    private TestServers() {}

    /** The server that the product would pick. Having none fails the test. */
    public static ServerTarget any() {
        return resolve(Environment.variable("XCHECK_TARGET"));
    }

    /** A {@code --target} for {@link #any}. */
    public static String anyName() {
        return nameOf(any());
    }

    /** A {@code --target} for exactly this release, such as {@code redis-8.2.3}. Skips the test if it cannot be had. */
    public static String named(String release) {
        Path program = INSTALLED.resolve(release + "/bin/" + release.replaceFirst("-.*", "-server"));
        return PathPrograms.isProgram(program) ? "exec:" + program : nameOf(orSkip(release.replace('-', ':')));
    }

    /** A {@code --target} for Kvrocks. Skips the test if it is not installed. */
    public static String kvrocks() {
        return "cmd:'" + kvrocksProgram() + "' --bind 127.0.0.1 --port {port} --dir {dir}";
    }

    public static Path kvrocksProgram() {
        Path program = INSTALLED.resolve("kvrocks-2.14.0/bin/kvrocks");
        return PathPrograms.isProgram(program) ? program : abort("there is no Kvrocks");
    }

    /**
     * A {@code --target} for fakeredis, or for a copy of its package in this folder. Skips the test if it is not
     * installed.
     */
    public static String fakeredis(Path folder) throws IOException {
        Path launcher = Files.writeString(folder.resolve("serve.py"), """
        import sys
        from fakeredis import TcpFakeServer
        TcpFakeServer(("127.0.0.1", int(sys.argv[1]))).serve_forever()
        """);
        return "cmd:'%s' -B '%s' {port}".formatted(python(), launcher);
    }

    /** A Python that has redis-py. Skips the test if it is not installed. */
    public static Path python() {
        Path python = INSTALLED.resolve("fakeredis-2.34.1/bin/python");
        return PathPrograms.isProgram(python) ? python : abort("there is no fakeredis");
    }

    /** The folder in which Node.js finds BullMQ. Skips the test if it is not installed. */
    public static Path nodeModules() {
        Path modules = INSTALLED.resolve("bullmq-5.58.5/node_modules");
        return Files.isDirectory(modules) ? modules : abort("there is no BullMQ");
    }

    public static Path fakeredisPackage() {
        return INSTALLED.resolve("fakeredis-2.34.1/lib/python3.13/site-packages/fakeredis");
    }

    /** The target of that name, which is probed only once for all tests. */
    public static ServerTarget target(String name) {
        return resolve(Optional.of(name));
    }

    /** Skips the test if there is none. */
    public static Path redisCli() {
        Stream<Path> installed = Stream.of(INSTALLED.resolve("redis-8.8.0/bin/redis-cli"));
        return Stream.concat(
                        installed, new PathPrograms(Environment.variable("PATH").orElse("")).named("redis-cli"))
                .filter(PathPrograms::isProgram)
                .findFirst()
                .or(() -> Optional.of(program().resolveSibling("redis-cli")).filter(PathPrograms::isProgram))
                .orElseGet(() -> abort("there is no redis-cli"));
    }

    /** A server that runs as a process, for tests that signal it. Skips the test if there is none. */
    public static Path program() {
        return any().launcher() instanceof ProcessLauncher process ? process.program() : program("redis-8.8.0");
    }

    /** As {@link #program()}, for exactly this release. */
    static Path program(String release) {
        String name = named(release);
        return name.startsWith("exec:")
                ? Path.of(name.substring("exec:".length()))
                : abort("there is a server only in a container");
    }

    public static ServerTarget orSkip(String name) {
        try {
            return target(name);
        } catch (NoServerException e) {
            return abort(e.getMessage());
        }
    }

    private static ServerTarget resolve(Optional<String> name) {
        return TARGETS.computeIfAbsent(
                name, absent -> TargetParser.resolve(name, List.of(), ExternalServerOptions.CAREFUL, line -> {}));
    }

    private static String nameOf(ServerTarget target) {
        return target.launcher() instanceof ProcessLauncher process
                ? "exec:" + process.program()
                : "docker:" + ((ContainerLauncher) target.launcher()).image().asCanonicalNameString();
    }
}
