package dev.xcheck.catalogue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.CaseReader;
import dev.xcheck.cases.Corpus;
import dev.xcheck.model.profile.ReleaseRanges;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CatalogueTest {
    private static final Path ROOT = Path.of("..");
    private static final List<Case> BUNDLED = Corpus.bundled();
    private static final Case LONG =
            CaseReader.read("corpus/long.case", """
            xcheck-case: 1
            title: A ~ trim is slow
            known: redis

            > XADD s 1-0 f %s
            %s""".formatted("z".repeat(100), "> XLEN s\n".repeat(12)));

    @Test
    void thePublishedPageIsUpToDate() throws IOException {
        assertThat(ROOT.resolve(Catalogue.PAGE))
                .content(UTF_8)
                .as("to write the page again, run: %s", Catalogue.COMMAND)
                .isEqualToNormalizingNewlines(Catalogue.page(BUNDLED, notes()));
    }

    @Test
    void everyDefectHasOneEntryAndEveryNoteADefect() throws IOException {
        String page = Catalogue.page(BUNDLED, notes());

        assertThat(BUNDLED.stream()
                        .filter(stored -> !stored.known().equals(ReleaseRanges.NONE))
                        .map(Case::id)
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(notes().keySet())
                .allSatisfy(id -> assertThat(page).containsOnlyOnce("[" + id + "]("));
    }

    @Test
    void theTableLeadsToAnEntryThatShortensItsScriptAndClaimsNoMoreThanASearchShows() {
        String page = Catalogue.page(
                List.of(LONG), DefectNote.parse("long: crash\nright: It answers.\nhappens: It exits.\n"));

        assertThat(page)
                .startsWith("""
                        # Defects

                        | Defect | Harm | Releases | Report |
                        | --- | --- | --- | --- |
                        | [A \\~ trim is slow](#a--trim-is-slow) | Crash or corruption | `redis` | None found |
                        """)
                .contains(
                        "- **What is right:** It answers.\n- **What happens:** It exits.\n",
                        "> XADD s 1-0 f zzzzzzzz...(100 characters)\n> !repeat 12 XLEN s\n",
                        "- No upstream report was found.\n");
    }

    @Test
    void aDefectNeedsItsNote() {
        assertThatThrownBy(() -> Catalogue.page(List.of(LONG), Map.of())).hasMessageEndingWith("has no note on long");
    }

    private static Map<String, DefectNote> notes() throws IOException {
        return DefectNote.parse(Files.readString(ROOT.resolve(Catalogue.NOTES)));
    }
}
