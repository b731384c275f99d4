package dev.xcheck.oracle;

import dev.xcheck.cases.Expectation;
import dev.xcheck.check.Fidelity;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Release;
import dev.xcheck.model.profile.ReleaseRanges;
import dev.xcheck.target.ServerInfo;
import java.util.Collections;

/** What a server is expected to do before it is probed: its release's switches, and the features of {@code --only}. */
public record ExpectedBehaviour(Release release, Profile profile, Fidelity fidelity) {

    static ExpectedBehaviour of(ServerInfo server, CheckScope scope, Expectation expectation) {
        Release release = expectation.release().orElse(server.release());
        Profile profile = Profile.of(release);
        for (Feature feature : Feature.values()) {
            if (!Collections.disjoint(feature.words(), scope.only())) {
                profile = profile.with(feature, true);
            }
        }
        return new ExpectedBehaviour(release, profile, server.fidelity().heldTo(release));
    }

    /** Whether the server may have a defect that is known in those releases. */
    public boolean mayHave(ReleaseRanges affected) {
        return fidelity.mayHaveDefectOf(affected, release);
    }
}
