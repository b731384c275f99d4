package dev.xcheck.oracle;

import dev.xcheck.cases.Expectation;
import dev.xcheck.check.Fidelity;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Release;
import dev.xcheck.model.profile.ReleaseRanges;
import dev.xcheck.target.ServerInfo;
import java.util.Collection;
import java.util.Collections;
import java.util.Set;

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
        // The name of a line stands for its newest patch, which must not loosen the checks of an earlier one.
        Release age = release.line().equals(server.release().line()) ? server.release() : release;
        return new ExpectedBehaviour(release, profile, server.fidelity().heldTo(age));
    }

    ExpectedBehaviour havingFixed(Collection<Quirk> defects) {
        return new ExpectedBehaviour(release, profile, fidelity.havingFixed(Set.copyOf(defects)));
    }

    /** Whether the server may have a defect that is known in those releases. */
    public boolean mayHave(ReleaseRanges affected) {
        return fidelity.mayHaveDefectOf(affected, release);
    }
}
