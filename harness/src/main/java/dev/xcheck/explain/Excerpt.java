package dev.xcheck.explain;

import dev.xcheck.model.profile.Profile;
import dev.xcheck.script.Script;
import java.util.List;

/** The state just before one step of a script, for {@code drawing.html}, and the step's own {@code decisions.html}. */
public final class Excerpt {
    private final List<Shown<Drawing>> keys;
    private final List<Shown<Reasons.Decision>> decisions;

    /** A step past the last stands for the script's end. */
    public Excerpt(Script script, Profile profile, int step) {
        Walk walk = Walk.after(script, profile, step);
        keys = Drawing.of(walk.still(), key -> false);
        decisions = step < script.steps().size()
                ? walk.play(script.steps().get(step)).reasons().decisions()
                : List.of();
    }

    List<Shown<Drawing>> keys() {
        return keys;
    }

    List<Shown<Reasons.Decision>> decisions() {
        return decisions;
    }
}
