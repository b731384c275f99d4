package dev.xcheck.check.model;

import dev.xcheck.check.TriggerHit;
import dev.xcheck.model.Model;
import dev.xcheck.model.profile.Trigger;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Script;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The triggers that a script sets off, each with the step at which it first did so for a key. */
final class TriggerLog {
    private final List<TriggerHit> hits = new ArrayList<>();

    List<TriggerHit> hits() {
        return hits;
    }

    /** Notes the triggers that do harm at once. One that harms a single stream follows it from key to key. */
    void afterStep(Model model, Script script, int step) {
        for (Trigger trigger : model.keyspace().corruptions()) {
            note(trigger, step, Optional.empty());
            if (trigger.harmsOneKey()) {
                script.keys().stream()
                        .filter(key -> model.keyspace().triggersOf(Set.of(key)).contains(trigger))
                        .forEach(key -> note(trigger, step, Optional.of(key)));
            }
        }
    }

    /** Notes the triggers that do harm when these keys are copied. */
    void atCopy(Model source, Set<Bytes> keys, int step) {
        for (Bytes key : keys) {
            source.keyspace().triggersOf(Set.of(key)).forEach(trigger -> note(trigger, step, Optional.of(key)));
        }
    }

    private void note(Trigger trigger, int step, Optional<Bytes> key) {
        if (hits.stream().noneMatch(hit -> hit.trigger() == trigger && hit.key().equals(key))) {
            hits.add(new TriggerHit(trigger, step, key));
        }
    }
}
