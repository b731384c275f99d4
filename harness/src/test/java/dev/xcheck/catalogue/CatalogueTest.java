package dev.xcheck.catalogue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.CaseReader;
import dev.xcheck.cases.Corpus;
import dev.xcheck.model.profile.ReleaseRanges;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class CatalogueTest {
    private static final List<Case> BUNDLED = Corpus.bundled();

    @Test
    void thePublishedPageIsUpToDate() {
        assertThat(Path.of("..").resolve(Catalogue.PAGE))
                .content(UTF_8)
                .as("to write the page again, run: %s", Catalogue.COMMAND)
                .isEqualToNormalizingNewlines(Catalogue.page(BUNDLED));
    }

    @Test
    void everyDefectHasOneEntry() {
        String page = Catalogue.page(BUNDLED);

        assertThat(BUNDLED)
                .filteredOn(stored -> !stored.known().equals(ReleaseRanges.NONE))
                .isNotEmpty()
                .allSatisfy(defect -> assertThat(page).containsOnlyOnce("[" + defect.id() + "]("));
    }

    @Test
    void anEntryShortensLongValuesAndClaimsNoMoreThanASearchShows() {
        Case defect = CaseReader.read("corpus/long.case", """
                xcheck-case: 1
                known: redis

                > XADD s 1-0 f %s
                """.formatted("z".repeat(100)));

        assertThat(Catalogue.page(List.of(defect)))
                .contains("> XADD s 1-0 f zzzzzzzz...(100 characters)\n", "- No upstream report was found.\n");
    }
}
