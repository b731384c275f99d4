package dev.xcheck.triage;

import dev.xcheck.check.CheckKind;
import dev.xcheck.oracle.Failure;
import dev.xcheck.result.Finding.Status;

/** Decides which failures are shrunk. All of a group are until one is new, so an excused bug hides no other. */
public interface TriagePolicy {

    /** Shrinks no more of a group once it has a new finding: the run has failed by then. */
    TriagePolicy GATE = new TriagePolicy() {
        @Override
        public boolean shrinksAnother(Failure failure, FailureGroup group) {
            return false;
        }

        @Override
        public boolean triagesCandidatesOf(Status status) {
            return !status.isUnexcused();
        }
    };

    /** Shrinks every failure that may have a fingerprint of its own, as a baseline and a replay need. */
    TriagePolicy EXHAUSTIVE =
            (failure, group) -> Fingerprint.evidentIn(failure).isEmpty() && failure.check() != CheckKind.HANG;

    /** Whether to shrink this failure although its group has a new finding. */
    boolean shrinksAnother(Failure failure, FailureGroup group);

    /** Whether another group has had a new finding for this failure's defect, which then counts as its own group's. */
    default boolean isFound(Failure failure) {
        return false;
    }

    /** The key by which failures are grouped. */
    default String groupOf(Failure failure) {
        return Fingerprint.dedupKey(failure);
    }

    /** Whether to triage the other failures that came up while one was shrunk to a finding of this status. */
    default boolean triagesCandidatesOf(Status status) {
        return true;
    }

    /** A failure of the group has been confirmed, and shrunk to this. */
    default void shrunk(Failure minimum, FailureGroup group) {}
}
