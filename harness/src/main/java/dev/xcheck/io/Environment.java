package dev.xcheck.io;

import java.nio.file.Path;
import java.util.Optional;

/** The environment's variables, and the folders that they name. */
public final class Environment {

    private Environment() {}

    /** Empty if it is unset or blank. */
    public static Optional<String> variable(String name) {
        return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isBlank());
    }

    public static Path home() {
        return Path.of(variable("HOME").orElseGet(() -> System.getProperty("user.home")));
    }

    public static Path userCache() {
        return variable("XDG_CACHE_HOME")
                .map(Path::of)
                .orElseGet(() -> home().resolve(".cache"))
                .toAbsolutePath();
    }
}
