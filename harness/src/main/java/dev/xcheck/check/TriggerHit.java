package dev.xcheck.check;

import dev.xcheck.model.profile.Trigger;
import dev.xcheck.model.reply.Bytes;
import java.util.Optional;

/**
 * A trigger that a script has set off.
 *
 * @param key the one for which its condition holds; empty if it was seen in a command
 */
public record TriggerHit(Trigger trigger, int step, Optional<Bytes> key) {
    /** Whether the mismatch can be its harm. One that no dump shows, such as a crash, is about no single key. */
    public boolean mayCause(Mismatch mismatch) {
        Evidence evidence = mismatch.evidence();
        return step <= mismatch.step()
                && (evidence.query().isEmpty() || !trigger.harmsOneKey() || key.equals(Optional.of(evidence.key())));
    }
}
