package dev.xcheck.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.cases.Case.Header;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.script.Predictions;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class CorpusTest {
    private static final List<Case> BUNDLED = Corpus.bundled();

    @Test
    void everyWrittenReplyIsTheIntendedOne() {
        assertThat(BUNDLED)
                .isNotEmpty()
                .allSatisfy(stored -> assertThat(Predictions.timelessReplies(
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
    void everyKnownDefectIsPredictedOrDeclaresItsSignature() {
        assertThat(BUNDLED)
                .noneMatch(stored -> stored.needed().isPresent())
                .filteredOn(stored -> stored.header(Header.KNOWN).isPresent())
                .isNotEmpty()
                .allSatisfy(stored ->
                        assertThat(stored.signatures()).as(stored.source()).isNotEmpty());
    }

    @Test
    void casesOfTheirOwnHaveNamesOfTheirOwn() {
        assertThat(BUNDLED.stream().filter(stored -> stored.header(Header.QUIRK).isEmpty()))
                .extracting(Case::id)
                .doesNotHaveDuplicates();
    }
}
