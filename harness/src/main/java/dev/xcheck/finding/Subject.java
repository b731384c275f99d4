package dev.xcheck.finding;

import dev.xcheck.model.profile.Profile;
import java.util.Optional;

/**
 * The server that a run checked.
 *
 * @param profile the name of the release whose behaviour was expected
 * @param switches what the probes saw it do
 * @param source where it came from, such as an image
 * @param substitution why it is not the default release, if it stands in for it
 */
public record Subject(
        String name,
        String version,
        String profile,
        Profile switches,
        String source,
        Optional<String> digest,
        Optional<String> substitution) {
    @Override
    public String toString() {
        return name + " " + version;
    }
}
