package dev.xcheck.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.campaign.Options;
import dev.xcheck.campaign.Runs;
import dev.xcheck.finding.Case;
import dev.xcheck.finding.Case.Header;
import dev.xcheck.finding.Finding;
import dev.xcheck.finding.Run;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Release;
import dev.xcheck.script.Predictions;
import dev.xcheck.target.TestServers;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CorpusTest {
    private static final List<Case> BUNDLED = Corpus.bundled();

    @Test
    void everyWrittenReplyIsTheIntendedOne() {
        assertThat(BUNDLED)
                .isNotEmpty()
                .allSatisfy(stored -> assertThat(Predictions.of(
                                stored.script(), Profile.named("redis-8.2").withoutDefects()))
                        .as(stored.source())
                        .containsAllEntriesOf(stored.replies()));
    }

    @Test
    void everyDefectThatTheModelImitatesHasACase() {
        assertThat(BUNDLED.stream().flatMap(stored -> stored.quirk().stream()))
                .containsAll(
                        Arrays.stream(Quirk.values()).filter(Quirk::isDefect).toList());
    }

    @Test
    void casesOfTheirOwnHaveNamesOfTheirOwn() {
        assertThat(BUNDLED.stream().filter(stored -> stored.header(Header.QUIRK).isEmpty()))
                .extracting(Case::id)
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(strings = {"redis-8.2.3", "redis-8.6.2", "redis-8.8.0"})
    void aReleaseFailsJustTheCasesThatNameIt(String name) {
        Release release = Profile.release(name);
        Options options = Runs.options();

        Run run = Runs.on(TestServers.target(TestServers.named(name)), options, campaign -> campaign.replay(BUNDLED));

        assertThat(run.untested()).isEmpty();
        assertThat(run.findings()).extracting(Finding::status).containsOnly(Finding.Status.KNOWN);
        assertThat(run.findings())
                .extracting(Finding::id)
                .hasSameElementsAs(BUNDLED.stream()
                        .filter(stored -> stored.known().contains(release))
                        .map(Case::id)
                        .toList());
    }
}
