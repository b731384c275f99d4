package dev.xcheck.check.model;

import dev.xcheck.check.TriggerHit;
import dev.xcheck.model.Model;
import dev.xcheck.model.profile.Trigger;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Script;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Collects the triggers that a script sets off. */
final class TriggerLog {
    private final Set<Bytes> scriptKeys;
    private final List<TriggerHit> hits = new ArrayList<>();
    private final Set<Trigger> seen = EnumSet.noneOf(Trigger.class);

    TriggerLog(Script script) {
        scriptKeys = script.keys();
    }

    List<TriggerHit> hits() {
        return hits;
    }

    /** Notes the triggers that do harm at once. One that harms a single stream follows it from key to key. */
    void afterStep(Model model, int step) {
        for (Trigger trigger : model.keyspace().corruptions()) {
            if (seen.add(trigger)) {
                hits.add(new TriggerHit(trigger, step, Optional.empty()));
            }
            if (trigger.harmsOneKey()) {
                scriptKeys.stream()
                        .filter(key -> model.keyspace().triggersOf(Set.of(key)).contains(trigger))
                        .forEach(key -> hits.add(new TriggerHit(trigger, step, Optional.of(key))));
            }
        }
    }

    /** Notes the triggers that may have harmed the copies which were made after the last step. */
    void atEnd(Trace trace, ExpectedCopies copies) {
        Script script = trace.script();
        int last = trace.exchanges().size() - 1;
        if (script.needsCluster()) {
            atCopy(copies.primary(), scriptKeys, last);
        }
        for (Trace.Copy copy : trace.copies()) {
            if (copy.roundTrip().follows()
                    && copy.step() == last
                    && !StateQueries.areCut(script)
                    && !copy.copied().equals(copy.original())) {
                afterStep(copies.of(copy.roundTrip(), last).model(), last);
            }
        }
    }

    /** Notes the triggers that do harm when these keys are copied. */
    void atCopy(Model source, Set<Bytes> keys, int step) {
        for (Bytes key : keys) {
            source.keyspace()
                    .triggersOf(Set.of(key))
                    .forEach(trigger -> hits.add(new TriggerHit(trigger, step, Optional.of(key))));
        }
    }
}
