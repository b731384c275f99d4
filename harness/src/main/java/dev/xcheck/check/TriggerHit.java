package dev.xcheck.check;

import dev.xcheck.model.profile.Trigger;
import dev.xcheck.model.reply.Bytes;
import java.util.Optional;

/**
 * A trigger that a script has set off.
 *
 * @param key the only key that it can harm; empty if it can harm the server
 */
public record TriggerHit(Trigger trigger, int step, Optional<Bytes> key) {
    /** Whether the mismatch can be its harm. A crash is about no key, and may follow from any. */
    public boolean mayCause(Mismatch mismatch) {
        return step <= mismatch.step()
                && (mismatch.fault().isPresent()
                        || key.stream().allMatch(mismatch.evidence().key()::equals));
    }
}
