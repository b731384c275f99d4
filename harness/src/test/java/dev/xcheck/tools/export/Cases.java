package dev.xcheck.tools.export;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.CaseReader;

final class Cases {
    private Cases() {}

    /** A case from its text after the first line. */
    static Case of(String text) {
        return CaseReader.read("test.case", "xcheck-case: 1\n" + text);
    }
}
