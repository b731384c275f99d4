package dev.xcheck.check;

import dev.xcheck.script.Predictions;
import dev.xcheck.script.Trace;
import dev.xcheck.script.syntax.CommandSpecs;
import java.util.Optional;

/** One thing that a check found wrong in a trace, at or after the step with this index. */
public record Mismatch(
        Signature signature,
        Severity severity,
        String title,
        int step,
        Evidence evidence,
        Optional<Trace.Fault> fault) {
    public Mismatch(Signature signature, Severity severity, String title, int step, Evidence evidence) {
        this(signature, severity, title, step, evidence, Optional.empty());
    }

    public Mismatch withSeverity(Severity changed) {
        return new Mismatch(signature, changed, title, step, evidence, fault);
    }

    /** With the expected and the actual value changing places. */
    public Mismatch reversed() {
        return withValues(/* expected= */ evidence.actual(), /* actual= */ evidence.expected());
    }

    public Mismatch withValues(Evidence.Printed expected, Evidence.Printed actual) {
        Evidence changed =
                new Evidence(evidence.query(), evidence.path(), expected, actual, "").in(evidence.database());
        return new Mismatch(signature, severity, title, step, changed, fault);
    }

    /** Whether it is independent of the script: a missing command or field, or an error's wording or timing. */
    public boolean isOfReplyShape() {
        return signature.isOfShape()
                || signature.kind() == DifferenceKind.Special.REFUSED_EARLY
                || !severity.isAtLeast(Severity.COUNTER);
    }

    /** Whether its values are the same in every run. */
    public boolean isTimeless() {
        String command =
                evidence.query().isEmpty() ? signature.command().orElse("") : CommandSpecs.name(evidence.query());
        return !Predictions.mayShowClock(
                command, evidence.expected().text() + " " + evidence.actual().text());
    }

    /** Whether two runs of a script failed in the same way, apart from values that depend on the clock. */
    public boolean isSameAs(Mismatch other) {
        return step == other.step
                && signature.equals(other.signature)
                && (!isTimeless()
                        || evidence.acceptsWhatShouldFail()
                        || evidence.actual().equals(other.evidence.actual()));
    }
}
