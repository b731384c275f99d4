package dev.xcheck.target;

import dev.xcheck.check.Fidelity;
import dev.xcheck.model.profile.Release;
import dev.xcheck.script.Capability;
import dev.xcheck.script.Trace;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a server says it is, and what it lets xcheck do.
 *
 * @param name the product in lower case, such as {@code redis}
 * @param source where it came from, such as {@code image redis:8.2}
 * @param digest the image's digest, for a container
 * @param substitution why this is not the default release, if it stands in for it
 * @param allocator its {@code mem_allocator}, if it tells
 *
 * @param missing what cannot be done on it, each with the reason
 * @param failedTrials the traces in which it broke down when one of those things was tried
 */
public record ServerInfo(
        String name,
        String version,
        String source,
        Optional<String> digest,
        Optional<String> substitution,
        Optional<String> allocator,
        Fidelity fidelity,
        Map<Capability, String> missing,
        List<Trace> failedTrials,
        Restrictions restrictions) {
    public Release release() {
        return Release.of(name, version);
    }
}
