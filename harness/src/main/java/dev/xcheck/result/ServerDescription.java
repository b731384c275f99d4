package dev.xcheck.result;

import dev.xcheck.check.Fidelity;
import dev.xcheck.model.profile.Profile;
import java.util.Optional;

/**
 * The server that a run checked.
 *
 * @param profile the name of the release whose behaviour was expected
 * @param switches what the probes saw it do
 * @param source where it came from, such as an image
 * @param substitution why it is not the default release, if it stands in for it
 * @param against the server whose behaviour was expected in place of a release's
 */
public record ServerDescription(
        String name,
        String version,
        String profile,
        Profile switches,
        Fidelity fidelity,
        String source,
        Optional<String> digest,
        Optional<String> substitution,
        Optional<ServerDescription> against) {
    @Override
    public String toString() {
        return name + " " + (version.equals("unknown") ? "server" : version)
                + against.map(other -> " against " + other).orElse("");
    }
}
