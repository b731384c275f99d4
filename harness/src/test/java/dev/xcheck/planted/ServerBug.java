package dev.xcheck.planted;

import dev.xcheck.target.run.ServerTarget;
import java.time.Duration;

/**
 * A bug for the {@link PlantedModule} to plant in a release.
 *
 * @param arguments the module's
 */
public record ServerBug(String release, String arguments, Duration timeout) {
    public static ServerBug in82(String arguments) {
        return new ServerBug("redis-8.2.3", arguments, ServerTarget.TIMEOUT);
    }

    static ServerBug in88(String arguments) {
        return new ServerBug("redis-8.8.0", arguments, ServerTarget.TIMEOUT);
    }

    /** Only for a bug that hangs: with another, a slow machine could fail the gate in the bug's place. */
    ServerBug withShortTimeout() {
        return new ServerBug(release, arguments, Duration.ofSeconds(1));
    }

    @Override
    public String toString() {
        return release + ": " + (arguments.isEmpty() ? "no bug" : arguments);
    }
}
