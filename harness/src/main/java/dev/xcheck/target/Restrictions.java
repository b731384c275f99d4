package dev.xcheck.target;

import java.util.Map;
import java.util.Optional;

/**
 * Limits on the scripts that a server can run, besides its capabilities.
 *
 * @param forbidden commands of the command table that must not be sent, each with the reason
 * @param nodeLimits the node limits that it has, by parameter, if they cannot be changed
 */
public record Restrictions(
        Ownership ownership, Map<String, String> forbidden, Optional<Map<String, String>> nodeLimits) {
    public static final Restrictions NONE = new Restrictions(Ownership.STARTED, Map.of(), Optional.empty());

    /** Whose the server is. */
    public enum Ownership {
        /** xcheck started it, and can start another. */
        STARTED,
        /** It was running already, and its owner can spare it. */
        DISPOSABLE,
        /** It was running already, and must come to no harm. */
        SHARED
    }

    public Restrictions withNodeLimits(Map<String, String> limits) {
        return new Restrictions(ownership, forbidden, Optional.of(limits));
    }
}
