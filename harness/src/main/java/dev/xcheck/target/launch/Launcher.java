package dev.xcheck.target.launch;

import dev.xcheck.script.Capability;
import dev.xcheck.target.Restrictions;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One way to get servers. */
public interface Launcher {
    /** Where they come from, such as {@code image redis:8.2}. */
    String source();

    /** Throws {@code NoServerException} if none can be started. */
    ServerHandle launch();

    default Optional<String> digest() {
        return Optional.empty();
    }

    default int maxServers() {
        return Integer.MAX_VALUE;
    }

    /** The same program as a node of a cluster, with these flags as well; empty if xcheck does not choose its flags. */
    default Optional<Launcher> inCluster(List<String> flags) {
        return Optional.empty();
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
