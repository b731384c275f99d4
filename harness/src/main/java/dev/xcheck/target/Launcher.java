package dev.xcheck.target;

import dev.xcheck.script.Capability;
import java.util.Map;
import java.util.Optional;

/** One way to get servers. */
interface Launcher {
    /** Where they come from, such as {@code image redis:8.2}. */
    String source();

    /** Throws {@link NoServerException} if none can be started. */
    ServerHandle launch();

    default Optional<String> digest() {
        return Optional.empty();
    }

    default int maxServers() {
        return Integer.MAX_VALUE;
    }

    /** What must not even be tried, each with the reason. */
    default Map<Capability, String> ruledOut() {
        return Map.of();
    }

    /** Like {@link #ruledOut}, this may be known only once a server has been launched. */
    default Restrictions restrictions() {
        return Restrictions.NONE;
    }
}
