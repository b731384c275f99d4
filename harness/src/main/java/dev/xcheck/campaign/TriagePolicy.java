package dev.xcheck.campaign;

import dev.xcheck.finding.CheckKind;

/**
 * How much more is shrunk of a kind of failure once it has a new finding. Until then every one is, so that an excused
 * bug never hides another.
 */
enum TriagePolicy {
    /** No more. */
    GATE {
        @Override
        boolean shrinksAnother(Failure failure, int seen, int shrunk) {
            return false;
        }
    },

    /** Every one that may have an identity of its own. */
    EXHAUSTIVE {
        @Override
        boolean shrinksAnother(Failure failure, int seen, int shrunk) {
            return failure.evidentFingerprint().isEmpty() && failure.check() != CheckKind.HANG;
        }
    },

    /** Ever fewer, for a simpler script and for other bugs of the same kind. */
    FUZZ {
        @Override
        boolean shrinksAnother(Failure failure, int seen, int shrunk) {
            boolean costly = failure.isFault() || failure.signature().command().isEmpty();
            return shrunk < (costly ? COSTLY_SAMPLES : FIRST_SAMPLES + Math.sqrt(seen) - 1);
        }
    };

    /** A crash costs a restart in every run that shows it, and a copy not much less. */
    private static final int COSTLY_SAMPLES = 3;

    private static final int FIRST_SAMPLES = 6;

    /** Asked with how many failures of this kind have been seen, and how many shrunk. */
    abstract boolean shrinksAnother(Failure failure, int seen, int shrunk);
}
