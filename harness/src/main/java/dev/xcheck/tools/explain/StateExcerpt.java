package dev.xcheck.tools.explain;

import dev.xcheck.model.profile.Profile;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import java.util.List;
import java.util.Optional;

/** The state just before one step of a script, for {@code drawing.html}, and the step's own {@code decisions.html}. */
public record StateExcerpt(List<AbridgedItem<KeyDrawing>> keys, List<AbridgedItem<RemovalReasons.Decision>> decisions) {

    /** A step past the last stands for the script's end. */
    public static StateExcerpt of(Script script, Profile profile, int step) {
        StepPlayer player = new StepPlayer(script, profile, step);
        Optional<Step> next = script.steps().stream().skip(step).findFirst();
        var keys = KeyDrawing.of(player.still(), next.map(Step::keys).orElse(List.of())::contains);
        return new StateExcerpt(
                keys, next.map(one -> player.playNext().reasons().decisions()).orElse(List.of()));
    }
}
