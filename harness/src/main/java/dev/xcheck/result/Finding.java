package dev.xcheck.result;

import dev.xcheck.cases.Case;
import dev.xcheck.check.Deviation;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.Severity;
import dev.xcheck.check.Signature;
import dev.xcheck.script.Footprint;
import dev.xcheck.script.Script;
import dev.xcheck.text.EnumNames;
import java.util.Comparator;
import java.util.Optional;

/**
 * A mismatch that has been confirmed, shrunk and identified.
 *
 * @param named whether a quirk, an assertion or a reviewed case tells this bug from all others
 * @param asCase the script with its expected replies, ready to be filed
 * @param step the index of the step that shows it
 */
public record Finding(
        String id,
        boolean named,
        Status status,
        Signature signature,
        Severity severity,
        Case asCase,
        int step,
        Evidence evidence,
        Optional<String> serverLog,
        Provenance provenance) {
    /** Shorter scripts first, and otherwise an order that is the same in every run. */
    public static final Comparator<Finding> SIMPLEST_FIRST = Comparator.comparingInt(
                    (Finding finding) -> finding.script().steps().size())
            .thenComparing(Finding::severity)
            .thenComparingInt(finding -> finding.script().toString().length())
            .thenComparing(finding -> finding.script().toString())
            .thenComparing(Finding::id)
            .thenComparing(finding -> finding.provenance().origin());

    public enum Status {
        NEW,
        /** It did not come back when its script ran again, and is filed unshrunk. */
        FLAKY,
        KNOWN,
        /** A case that was expected to fail, and passed. */
        FIXED;

        /** Whether nothing excuses it. */
        public boolean isUnexcused() {
            return this == NEW || this == FLAKY;
        }

        @Override
        public String toString() {
            return EnumNames.of(this);
        }
    }

    /** What showed a finding, in the order in which a run tries them. */
    public enum Origin {
        PROBE,
        STORED,
        GENERATED
    }

    /**
     * Where a finding came from: the script's index within its origin, how the failure looked unshrunk, and its place
     * if the script is a user's own.
     */
    public record Provenance(Origin origin, long index, String dedupKey, double afterSeconds, Optional<String> place) {
        public Provenance(Origin origin, long index, String dedupKey, double afterSeconds) {
            this(origin, index, dedupKey, afterSeconds, Optional.empty());
        }

        public static final Comparator<Provenance> EARLIEST_FIRST =
                Comparator.comparing(Provenance::origin).thenComparingLong(Provenance::index);
    }

    public Finding withProvenance(Provenance changed) {
        return new Finding(id, named, status, signature, severity, asCase, step, evidence, serverLog, changed);
    }

    /**
     * A run keeps one finding for each slot. Joining shards needs the first new finding of each dedup key and origin,
     * even where two of them shrink to one fingerprint.
     */
    public String slot() {
        return status + " " + id
                + (status == Status.NEW ? " " + provenance.origin() + " " + provenance.dedupKey() : "");
    }

    public Optional<Deviation> deviation() {
        return status == Status.FIXED ? Optional.empty() : Deviation.of(signature, severity, evidence);
    }

    public Footprint footprint() {
        return Footprint.of(script().first(step + 1), signature.command().isPresent());
    }

    public Script script() {
        return asCase.script();
    }

    public String title() {
        return asCase.title();
    }

    public Optional<String> link() {
        return asCase.link();
    }
}
