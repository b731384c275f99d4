package dev.xcheck.tools.export;

import static org.assertj.core.api.Assertions.fail;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.CaseReader;
import dev.xcheck.model.profile.Profile;
import java.util.Optional;

final class Cases {
    private Cases() {}

    /** A case from its text after the first line. */
    static Case of(String text) {
        return CaseReader.read("test.case", "xcheck-case: 1\n" + text);
    }

    /** A case without its finding, whose replies should be those of a Redis 8.2 with no defect. */
    static Repro repro(Case stored) {
        return Repro.of(stored, Profile.named("redis-8.2.3"), Optional.empty());
    }

    static String export(Case stored, ExportFormat format) {
        return text(Export.of(repro(stored), format));
    }

    static String text(ExportResult export) {
        return export instanceof ExportResult.Text made ? made.text() : fail("there is no export: " + export);
    }
}
