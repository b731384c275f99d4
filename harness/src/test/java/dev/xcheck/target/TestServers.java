package dev.xcheck.target;

import static org.junit.jupiter.api.Assumptions.abort;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Real servers for tests. */
public final class TestServers {
    /** Where {@code .ci/test-server} installs them. */
    private static final Path INSTALLED = variable("XCHECK_TEST_SERVERS")
            .map(Path::of)
            .orElseGet(() -> variable("XDG_CACHE_HOME")
                    .map(Path::of)
                    .orElse(Path.of(variable("HOME").orElse(System.getProperty("user.home")), ".cache"))
                    .resolve("xcheck-test-servers"));

    private static final Map<String, ServerTarget> TARGETS = new ConcurrentHashMap<>();

    private TestServers() {}

    /** The server that the product would pick. Having none fails the test. */
    public static ServerTarget any() {
        return target(anyName());
    }

    /** A {@code --target} for {@link #any}. */
    public static String anyName() {
        return variable("XCHECK_TARGET").orElseGet(() -> named("redis-8.2.3"));
    }

    /** A {@code --target} for exactly this release, such as {@code redis-8.2.3}. Skips the test if it cannot be had. */
    public static String named(String release) {
        String product = release.substring(0, release.indexOf('-'));
        Path program = INSTALLED.resolve(release).resolve("bin").resolve(product + "-server");
        return Files.isExecutable(program) ? "exec:" + program : abort(release + " cannot be had");
    }

    /** The target of that name, which is surveyed only once for all tests. */
    public static ServerTarget target(String name) {
        return TARGETS.computeIfAbsent(name, absent -> Targets.resolve(Optional.of(name), List.of(), line -> {}));
    }

    /** Skips the test if there is none. */
    public static Path redisCli() {
        return INSTALLED.resolve("redis-8.8.0/bin/redis-cli");
    }

    private static Optional<String> variable(String name) {
        return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isBlank());
    }
}
