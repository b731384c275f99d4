package dev.xcheck.tools.explain;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.Case.Header;
import dev.xcheck.text.TextFormat;
import java.util.Optional;

/**
 * What a case says that a real server got wrong. It is shown because the model does not imitate every defect, so a
 * drawing without a difference is no proof that a release is right.
 */
record RecordedFailure(Case stored, boolean imitated) {
    private static final int LONGEST_VALUE = 120;

    /** {@code departs}: whether the release that is shown differs from intended behaviour at any step. */
    static Optional<RecordedFailure> of(Case stored, boolean departs) {
        boolean fails = stored.quirk().isPresent()
                || stored.header(Header.KNOWN).isPresent()
                || stored.header(Header.ACTUAL).isPresent();
        return fails
                ? Optional.of(
                        new RecordedFailure(stored, departs && stored.quirk().isPresent()))
                : Optional.empty();
    }

    String check() {
        return value(Header.CHECK);
    }

    String step() {
        return value(Header.STEP);
    }

    String field() {
        return value(Header.FIELD);
    }

    String expected() {
        return value(Header.EXPECTED);
    }

    String actual() {
        return value(Header.ACTUAL);
    }

    String releases() {
        return stored.known().toString();
    }

    private String value(Header header) {
        return TextFormat.shortened(stored.header(header).orElse(""), LONGEST_VALUE);
    }
}
