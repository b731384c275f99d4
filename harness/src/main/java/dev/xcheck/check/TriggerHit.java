package dev.xcheck.check;

import static java.util.stream.Collectors.toSet;

import dev.xcheck.model.profile.Trigger;
import dev.xcheck.model.reply.Bytes;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A trigger that a script has set off.
 *
 * @param key one for which its condition holds at that step; empty if it was seen in a command
 */
public record TriggerHit(Trigger trigger, int step, Optional<Bytes> key) {
    /** The triggers of those hits that can have caused the mismatch. */
    public static Set<Trigger> causing(Mismatch mismatch, List<TriggerHit> hits) {
        return hits.stream()
                .filter(hit -> hit.mayCause(mismatch))
                .map(TriggerHit::trigger)
                .collect(toSet());
    }

    /** A mismatch that no dump shows, such as a crash, is about no single key. */
    private boolean mayCause(Mismatch mismatch) {
        Evidence evidence = mismatch.evidence();
        if (evidence.query().isEmpty() || !trigger.harmsOneKey()) {
            return step <= mismatch.step();
        }
        return step == mismatch.step() && key.equals(Optional.of(evidence.key()));
    }
}
