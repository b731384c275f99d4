package dev.xcheck.explain;

import dev.xcheck.model.profile.Profile;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.Syntax;
import java.util.List;
import java.util.Optional;

/** The state just before one step of a script, for {@code drawing.html}, and the step's own {@code decisions.html}. */
public final class Excerpt {
    private final List<Shown<Drawing>> keys;
    private final List<Shown<Reasons.Decision>> decisions;

    /** A step past the last stands for the script's end. */
    public Excerpt(Script script, Profile profile, int step) {
        Walk walk = Walk.after(script, profile, step);
        Optional<Step> next = script.steps().stream().skip(step).findFirst();
        keys = Drawing.of(walk.still(), next.map(Syntax::keys).orElse(List.of())::contains);
        decisions = next.map(one -> walk.play(one).reasons().decisions()).orElse(List.of());
    }

    List<Shown<Drawing>> keys() {
        return keys;
    }

    List<Shown<Reasons.Decision>> decisions() {
        return decisions;
    }
}
