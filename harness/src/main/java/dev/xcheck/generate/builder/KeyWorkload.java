package dev.xcheck.generate.builder;

import dev.xcheck.model.state.StreamId;
import java.util.ArrayList;
import java.util.List;

/**
 * An independent part of a script, with its own keys and swarm features. Most scripts have one.
 *
 * @param namedIds the IDs that its steps have picked, the latest last
 */
public record KeyWorkload(Rng rng, NamePool names, List<StreamId> namedIds) {
    static KeyWorkload first(Plan plan, Rng rng) {
        return new KeyWorkload(rng, NamePool.draw(plan, rng, ""), new ArrayList<>());
    }

    /** Another workload, whose keys end in the number. */
    public KeyWorkload beside(Plan plan, int number) {
        Rng own = rng.split();
        return new KeyWorkload(own, NamePool.draw(plan, own, Integer.toString(number)), new ArrayList<>());
    }
}
