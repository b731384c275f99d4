package dev.xcheck.finding;

import java.util.Comparator;
import java.util.Optional;

/**
 * How one stored case fared in a run.
 *
 * @param finding the ID of the finding that it showed
 * @param reason why it was not run
 */
public record Replayed(
        String id,
        String title,
        Optional<String> link,
        Result result,
        Optional<String> finding,
        Optional<String> reason) {
    public static final Comparator<Replayed> WORST_FIRST = Comparator.comparing(Replayed::result);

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

        public static Result of(Finding.Status status) {
            return valueOf(status.name());
        }
    }

    public static Replayed of(Case stored, Result result, Optional<String> finding) {
        return new Replayed(stored.id(), stored.title(), stored.link(), result, finding, Optional.empty());
    }

    public static Replayed notRun(Case stored, String reason) {
        return new Replayed(
                stored.id(), stored.title(), stored.link(), Result.NOT_RUN, Optional.empty(), Optional.of(reason));
    }
}
