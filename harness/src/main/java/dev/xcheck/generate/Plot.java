package dev.xcheck.generate;

import dev.xcheck.model.state.StreamId;
import java.util.ArrayList;
import java.util.List;

/**
 * A strand of a script, with its own keys and habits. Most scripts have one.
 *
 * @param namedIds the IDs that its steps have picked, the latest last
 */
record Plot(Dice dice, Cast cast, List<StreamId> namedIds) {
    static Plot first(Plan plan, Dice dice) {
        return new Plot(dice, Cast.draw(plan, dice, ""), new ArrayList<>());
    }

    /** Another, whose keys end in the number. */
    Plot beside(Plan plan, int number) {
        Dice own = dice.split();
        return new Plot(own, Cast.draw(plan, own, Integer.toString(number)), new ArrayList<>());
    }
}
