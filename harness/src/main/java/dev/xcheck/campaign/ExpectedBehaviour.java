package dev.xcheck.campaign;

import dev.xcheck.check.Latitude;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Release;
import dev.xcheck.script.Fidelity;
import dev.xcheck.target.ServerInfo;
import java.util.Collections;
import java.util.List;

/**
 * What a server is expected to do before it has been asked.
 *
 * @param profile the switches of its release, and the features that {@code --only} calls for
 * @param covered whether the model knows its product, so that it is held to that release's variations too
 */
record ExpectedBehaviour(Release release, Profile profile, Latitude latitude, boolean covered) {
    static ExpectedBehaviour of(ServerInfo server, RunOptions options) {
        Release release = options.expectation().release().orElse(server.release());
        Profile profile = Profile.of(release);
        for (Feature feature : Feature.values()) {
            if (!Collections.disjoint(feature.words(), options.scope().only())) {
                profile = profile.with(feature, true);
            }
        }
        List<Release> lines = Profile.lines().stream()
                .filter(line -> line.product().equals(release.product()))
                .toList();
        boolean newer = !lines.isEmpty() && lines.stream().allMatch(line -> isInLaterLine(release, line));
        return new ExpectedBehaviour(release, profile, latitude(server, newer), !lines.isEmpty());
    }

    private static Latitude latitude(ServerInfo server, boolean newerThanModel) {
        if (server.fidelity() == Fidelity.PORTABLE) {
            return Latitude.LAYOUT;
        } else if (server.clockRunsOn()) {
            return Latitude.CLOCK;
        }
        return newerThanModel ? Latitude.ADDITIONS : Latitude.NONE;
    }

    private static boolean isInLaterLine(Release release, Release other) {
        return release.major() > other.major() || (release.major() == other.major() && release.minor() > other.minor());
    }

    /**
     * Another implementation is not suspected of Redis's defects: it would match some by chance, for causes of its own.
     */
    boolean mayHave(Quirk defect) {
        return latitude != Latitude.LAYOUT || profile.has(defect);
    }
}
