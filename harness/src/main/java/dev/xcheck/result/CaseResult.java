package dev.xcheck.result;

import dev.xcheck.cases.Case;
import java.util.Comparator;
import java.util.Optional;

/** How one stored case fared in a run, with the ID of the finding that it showed, or why it was not run. */
public record CaseResult(
        String id,
        String title,
        Optional<String> link,
        Result result,
        Optional<String> finding,
        Optional<String> reason) {
    /** A case can show several bugs with one result, and then stands for its own. */
    public static final Comparator<CaseResult> WORST_FIRST =
            Comparator.comparing(CaseResult::result).thenComparing(result -> !result.showsItsOwnBug());

    /** The worst first. */
    public enum Result {
        NEW,
        KNOWN,
        FLAKY,
        /** It showed some other known defect, and not its own. */
        OTHER,
        FIXED,
        PASSED,
        NOT_RUN;

        /** Whether the case fails for a bug of its own. */
        public boolean isFailure() {
            return this == NEW || this == KNOWN || this == FLAKY;
        }

        public static Result of(Finding.Status status) {
            return valueOf(status.name());
        }
    }

    public boolean showsItsOwnBug() {
        return finding.equals(Optional.of(id));
    }

    public static CaseResult of(Case stored, Result result, Optional<String> finding) {
        return new CaseResult(stored.id(), stored.title(), stored.link(), result, finding, Optional.empty());
    }

    public static CaseResult notRun(Case stored, String reason) {
        return new CaseResult(
                stored.id(), stored.title(), stored.link(), Result.NOT_RUN, Optional.empty(), Optional.of(reason));
    }
}
