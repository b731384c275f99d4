package dev.xcheck.generate;

import java.util.ArrayList;
import java.util.List;

/** Writes an ordinary script: its plots take turns until it is long enough. */
final class Composer {
    private static final List<Integer> LENGTHS = List.of(10, 20, 30, 40, 60, 60, 80, 100, 140, 200);

    /** For scripts whose steps are slow, or whose state is large and so costs much to dump. */
    private static final int SHORT = 40;

    /**
     * A copy at a script's end costs the same however much it compares, and sees only what no later step has covered
     * up. So it gets many short plots: so many that a step's dump leaves the keys of the others out.
     */
    private static final int PLOTS_FOR_AN_ENDING = 10;

    private static final int STEPS_A_PLOT = 22;

    private record Part(Plot plot, Weighted<Action> actions) {}

    private Composer() {}

    static void compose(Scene scene, Copying copying) {
        Dice dice = scene.dice();
        int plots = copying.hasEnding() && !scene.staging().isCrowded() ? PLOTS_FOR_AN_ENDING : 1;
        int length = plots > 1 ? plots * STEPS_A_PLOT : length(scene, copying);
        List<Part> parts = cast(scene, plots);
        if (parts.isEmpty()) {
            return;
        }
        if (dice.has(Trait.LONG_STREAM)) {
            scene.enter(parts.get(0).plot());
            Backlog.flood(scene);
        }
        int start = scene.size();
        // Each turn sends a step or more, unless the plan leaves it nothing to send.
        for (int turn = 0; turn < 4 * length && scene.size() - start < length; turn++) {
            Part part = parts.get(turn % parts.size());
            scene.enter(part.plot());
            part.actions().draw(scene.dice()).perform(scene);
            copying.interject(scene, 100 * (scene.size() - start) / length);
        }
        if (plots == 1 && !scene.staging().isCrowded() && dice.percent(50)) {
            scene.turn();
            Audit.whole(scene);
        }
        Adds.closeByClock(scene);
    }

    /** Without those that the plan leaves nothing to do. */
    private static List<Part> cast(Scene scene, int plots) {
        Plot main = scene.plot();
        List<Part> parts = new ArrayList<>();
        for (int number = 0; number < plots; number++) {
            scene.enter(number == 0 ? main : main.beside(scene.plan(), number));
            parts.add(new Part(scene.plot(), Action.table(scene, number == 0)));
        }
        parts.removeIf(part -> part.actions().isEmpty());
        return parts;
    }

    private static int length(Scene scene, Copying copying) {
        Dice dice = scene.dice();
        boolean slow = scene.staging().isCrowded()
                || dice.has(Trait.LONG_STREAM)
                || dice.has(Trait.LARGE_VALUE)
                || dice.has(Trait.GAUGED);
        // A copy costs the same however little there is to compare.
        int most = slow ? SHORT : Math.max(dice.pick(LENGTHS), copying.isCostly() ? 2 * SHORT : 0);
        return dice.between(most / 2, most);
    }
}
