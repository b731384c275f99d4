package dev.xcheck.cases;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.campaign.Runs;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Release;
import dev.xcheck.result.Finding;
import dev.xcheck.result.RunResult;
import dev.xcheck.script.Step;
import dev.xcheck.target.TestServers;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the ranges of switches and cases to real servers. */
@Tag("slow")
class ReleasesTest {
    private static final List<Case> BUNDLED = Corpus.bundled();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "redis-7.0.0",
                "redis-7.0.15",
                "redis-7.2.0",
                "redis-7.2.11",
                "redis-7.4.0",
                "redis-7.4.7",
                "redis-8.2.3",
                "redis-8.6.2",
                "redis-8.8.0",
                "valkey-9.0.3",
                "valkey-9.1.0"
            })
    void aReleaseHasItsSwitchesAndFailsJustTheCasesThatNameIt(String name) {
        Release release = Profile.release(name);
        List<Case> cases = BUNDLED.stream()
                .filter(stored -> !(waits(stored) || stored.script().needsCluster())
                        || stored.known().contains(release)
                        || name.equals("redis-8.8.0"))
                .toList();

        RunResult run = Runs.on(
                TestServers.target(TestServers.named(name)),
                Runs.options(),
                campaign -> campaign.replay(List.of(), cases));
        assertThat(run.server().profile()).isEqualTo(name);
        assertThat(run.server().switches().switches())
                .hasSameElementsAs(visible(Profile.of(release)).switches());
        assertThat(run.untested()).isEmpty();
        assertThat(run.findings()).extracting(Finding::status).containsOnly(Finding.Status.KNOWN);
        assertThat(run.findings())
                .extracting(Finding::id)
                .hasSameElementsAs(BUNDLED.stream()
                        .filter(stored -> stored.known().contains(release))
                        .map(Case::id)
                        .toList());
    }

    /** Some switches have no probe, and a server that has every command never shows its error for an unknown one. */
    private static Profile visible(Profile profile) {
        return new Profile(profile.switches().stream()
                .filter(on -> !on.probe().isEmpty())
                .filter(on -> on != Quirk.TERSE_UNKNOWN_COMMAND || !profile.has(Feature.XNACK))
                .collect(toSet()));
    }

    /** Such a case takes seconds, so only the newest release is seen to pass it. */
    private static boolean waits(Case stored) {
        return stored.script().steps().stream().anyMatch(Step.Wait.class::isInstance);
    }
}
