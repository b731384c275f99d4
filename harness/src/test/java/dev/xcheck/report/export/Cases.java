package dev.xcheck.report.export;

import dev.xcheck.finding.Case;
import dev.xcheck.finding.CaseReader;

final class Cases {
    private Cases() {}

    /** A case from its text after the first line. */
    static Case of(String text) {
        return CaseReader.read("test.case", "xcheck-case: 1\n" + text);
    }
}
