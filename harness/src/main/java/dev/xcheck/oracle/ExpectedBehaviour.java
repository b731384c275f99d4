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

/**
 * What a server is expected to do before it is probed: a release's switches, and the features of {@code --only}.
 *
 * @param release the one whose known defects apply
 * @param standard the one whose behaviour is expected. For another implementation that is a release of Redis
 */
public record ExpectedBehaviour(Release release, Release standard, Profile profile, Fidelity fidelity) {
    private static final Release USUAL_STANDARD = Profile.release("redis-8.2");

    static ExpectedBehaviour of(ServerInfo server, CheckScope scope, Expectation expectation) {
        if (!server.fidelity().isRedisDerived()) {
            return ofOtherImplementation(server, scope, expectation.release().orElse(USUAL_STANDARD));
        }
        Release release = expectation.release().orElse(server.release());
        Profile profile = Profile.of(release);
        for (Feature feature : Feature.values()) {
            profile = profile.with(feature, profile.has(feature) || isAskedFor(feature, scope));
        }
        // The name of a line stands for its newest patch, which must not loosen the checks of an earlier one.
        Release age = release.line().equals(server.release().line()) ? server.release() : release;
        return new ExpectedBehaviour(
                release, release, profile, server.fidelity().heldTo(age));
    }

    /** It need have no feature, and has none of Redis's defects even if it goes by Redis's name. */
    private static ExpectedBehaviour ofOtherImplementation(ServerInfo server, CheckScope scope, Release standard) {
        Profile profile = Profile.of(standard).withoutDefects();
        for (Feature feature : Feature.values()) {
            profile = profile.with(feature, isAskedFor(feature, scope));
        }
        Release own = Release.of(Profile.covers(server.name()) ? "other" : server.name(), server.version());
        return new ExpectedBehaviour(own, standard, profile, server.fidelity().heldTo(standard));
    }

    private static boolean isAskedFor(Feature feature, CheckScope scope) {
        return !Collections.disjoint(feature.words(), scope.only());
    }

    ExpectedBehaviour havingFixed(Collection<Quirk> defects) {
        return new ExpectedBehaviour(release, standard, profile, fidelity.havingFixed(Set.copyOf(defects)));
    }

    /** Whether the server may have a defect that is known in those releases. */
    public boolean mayHave(ReleaseRanges affected) {
        return fidelity.mayHaveDefectOf(affected, release);
    }
}
