package dev.xcheck.oracle;

import static java.util.stream.Collectors.toSet;

import dev.xcheck.cases.Case;
import dev.xcheck.check.CheckKind;
import dev.xcheck.check.CrashChecker;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Signature;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Switch;
import dev.xcheck.model.profile.Trigger;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Script;
import dev.xcheck.script.StepPattern;
import dev.xcheck.script.Trace;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A mismatch in a script, as one run showed it.
 *
 * @param profile what the server was held to
 * @param cause the switch that makes the model agree with the server
 * @param triggers those that the script had set off by then, and that can have caused it
 * @param onlyOnReference whether it was the second server of a {@link DifferentialOracle} that showed it, and the
 *     target does not
 */
public record Failure(
        Script script,
        Profile profile,
        Mismatch mismatch,
        Optional<Switch> cause,
        Set<Trigger> triggers,
        boolean onlyOnReference) {
    Failure(Script script, Profile profile, Mismatch mismatch) {
        this(script, profile, mismatch, Optional.empty(), Set.of(), false);
    }

    /** For what a server has reported as it exited. Its script is the step that makes a server exit. */
    public static Failure atExit(Trace.Fault fault, Profile profile) {
        return new Failure(Script.of("!restart"), profile, CrashChecker.atExit(fault));
    }

    /** The ID under which a bug of this name is reported. */
    public String id(String bug) {
        return onlyOnReference ? Case.idOnlyOnReference(bug) : bug;
    }

    /**
     * Whether two failures of one script are at the same step and after the same triggers, and no switch explains
     * either.
     */
    public boolean isAtSameStep(Failure other) {
        return mismatch.step() == other.mismatch.step()
                && cause.isEmpty()
                && other.cause.isEmpty()
                && triggers.equals(other.triggers)
                && onlyOnReference == other.onlyOnReference;
    }

    public Signature signature() {
        return mismatch.signature();
    }

    public CheckKind check() {
        return mismatch.signature().check();
    }

    public Failure withoutCause() {
        return new Failure(script, profile, mismatch, Optional.empty(), triggers, onlyOnReference);
    }

    public boolean isFault() {
        return mismatch.fault().isPresent();
    }

    public StepPattern failingPattern() {
        return StepPattern.of(script.steps().get(mismatch.step()));
    }

    /** The keys that show it: that of its query, or those of the blocked readers that it is about. */
    public Set<Bytes> keys() {
        Evidence evidence = mismatch.evidence();
        Set<Integer> readers = evidence.readers();
        return evidence.query().isEmpty()
                ? upToMismatch()
                        .commands()
                        .filter(read -> read.mayBlock() && readers.contains(read.client()))
                        .flatMap(read -> read.keys().stream())
                        .collect(toSet())
                : Set.of(evidence.key());
    }

    /** Whether a dump shows it, of a key that its step does not name although it names others. */
    public boolean isInUnnamedKey() {
        List<Bytes> named = script.steps().get(mismatch.step()).keys();
        return (check() == CheckKind.STATE || check() == CheckKind.INVARIANT)
                && !named.isEmpty()
                && !named.containsAll(keys());
    }

    public Script upToMismatch() {
        return script.first(mismatch.step() + 1);
    }

    Failure blaming(Switch blamed) {
        return new Failure(script, profile, mismatch, Optional.of(blamed), triggers, onlyOnReference);
    }

    Failure showing(Mismatch changed) {
        return new Failure(script, profile, changed, cause, triggers, onlyOnReference);
    }

    /** The same in a script that begins with its own. */
    Failure in(Script longer) {
        return new Failure(longer, profile, mismatch, cause, triggers, onlyOnReference);
    }

    Failure ofReference() {
        return new Failure(script, profile, mismatch, cause, triggers, true);
    }

    /** The mismatch as it is reported. If only the second server has it, expected and actual change places. */
    public Mismatch reported() {
        return onlyOnReference ? mismatch.reversed() : mismatch;
    }
}
