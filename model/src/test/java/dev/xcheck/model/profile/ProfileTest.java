package dev.xcheck.model.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProfileTest {
    @ParameterizedTest
    @CsvSource({
        "redis, 7.1.9, false",
        "redis, 7.2.0, true",
        "redis, 7.10, true",
        "redis, 8.8.0, false",
        "redis, 8.8.1, true",
        "redis, unstable, false",
        "valkey, unstable, true",
        "kvrocks, 8.0.0, false"
    })
    void rangesHoldReleases(String product, String version, boolean expected) {
        ReleaseRanges releases = ReleaseRanges.parse("redis >=7.2.0 <8.8.0, redis 8.8.1, valkey");

        assertThat(releases.contains(Release.of(product, version))).isEqualTo(expected);
    }

    @Test
    void rangesAreWrittenInOneForm() {
        assertThat(ReleaseRanges.parse(" redis >= 7.2  <8 ,valkey")).hasToString("redis >=7.2.0 <8.0.0, valkey");
    }

    @ParameterizedTest
    @CsvSource({"Redis >=7, Redis >=7", "redis ~7.2, ~7.2", ">=7.2, >=7.2"})
    void aBadRangeIsNamed(String text, String culprit) {
        assertThatThrownBy(() -> ReleaseRanges.parse(text)).hasMessageContaining("'" + culprit + "'");
    }

    @Test
    void aLineStandsForItsNewestPatch() {
        assertThat(Profile.named("redis-8.2.3").has(Quirk.APPROX_ACKED_NOOP)).isTrue();
        assertThat(Profile.named("redis-8.2").has(Quirk.APPROX_ACKED_NOOP)).isFalse();
    }

    @Test
    void intendedBehaviourKeepsFeaturesAndVariations() {
        assertThat(Profile.named("redis-8.2.3").withoutDefects().switches())
                .contains(Feature.DELETE_POLICIES, Quirk.WIDE_BACK_LENGTH)
                .doesNotContain(Quirk.APPROX_ACKED_NOOP, Quirk.ACKED_AFTER_DESTROY);
    }

    @ParameterizedTest
    @ValueSource(strings = {"redis-8.20", "redis-8.2.x", "redis", ""})
    void anUnknownNameListsTheKnownOnes(String name) {
        assertThatThrownBy(() -> Profile.named(name)).hasMessageContaining("redis-8.2, ");
    }
}
