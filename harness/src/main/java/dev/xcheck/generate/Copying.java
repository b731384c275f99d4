package dev.xcheck.generate;

import dev.xcheck.script.Ability;
import dev.xcheck.script.Route;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The ways in which one script has its data copied. Together they take about a third of a run's time. */
final class Copying {
    /** Half of what the steps of an average script cost, with one client and with several. */
    private static final int BUDGET_MICROS = 750;

    private static final int CROWD_BUDGET_MICROS = 3_000;

    private static final int MOST_PERCENT = 40;

    private enum Way {
        RESTORE(Route.RESTORE, Ability.RESTORE, 1, 500),
        RELOAD(Route.RELOAD, Ability.RELOAD, 6, 5_000),
        RESTART(Route.RELOAD, Ability.RESTART, 0, 60_000),
        REPLICA(Route.REPLICA, Ability.REPLICA, 4, 5_000),
        AOF(Route.AOF, Ability.AOF, 3, 15_000),
        REWRITE(Route.REWRITE, Ability.AOF, 4, 30_000);

        private final Route route;
        private final Ability ability;
        private final int partOfBudget;
        private final int micros;

        Way(Route route, Ability ability, int partOfBudget, int micros) {
            this.route = route;
            this.ability = ability;
            this.partOfBudget = partOfBudget;
            this.micros = micros;
        }
    }

    /** A step that is due when so many percent of the script are written. */
    private record Due(int progress, Function<Scene, Step> step) {}

    private final Set<Way> ways = EnumSet.noneOf(Way.class);
    private final List<Due> due = new ArrayList<>();
    private final boolean commandForm;

    /** A restart is too costly to be left to chance, so the caller says when one is due. */
    Copying(Plan plan, Dice dice, Staging staging, boolean restart) {
        int budget = staging.isCrowded() ? CROWD_BUDGET_MICROS : BUDGET_MICROS;
        List<Way> open = Arrays.stream(Way.values())
                .filter(way -> plan.routes().contains(way.route) && plan.can(way.ability))
                .toList();
        int parts = open.stream().mapToInt(way -> way.partOfBudget).sum();
        for (Way way : open) {
            int micros = Math.min(budget * way.partOfBudget / parts, way.micros * MOST_PERCENT / 100);
            if (way == Way.RESTART ? restart : dice.below(way.micros) < micros) {
                ways.add(way);
                schedule(way, dice, staging.isCrowded());
            }
        }
        // With its preamble, a rewrite is little more than a reload.
        commandForm = ways.contains(Way.REWRITE) && dice.percent(80);
    }

    boolean isCostly() {
        return ways.stream().anyMatch(way -> way != Way.RESTORE);
    }

    boolean hasEnding() {
        return ways.stream().anyMatch(way -> Settings.ENDINGS.contains(way.route));
    }

    Settings addTo(Settings settings) {
        Set<Route> endings = ways.stream()
                .map(way -> way.route)
                .filter(Settings.ENDINGS::contains)
                .collect(Collectors.toSet());
        return (commandForm ? settings.with(Settings.RDB_PREAMBLE, "no") : settings).withEndings(endings);
    }

    /** Adds the steps that have fallen due. */
    void interject(Scene scene, int progress) {
        for (Iterator<Due> waiting = due.iterator(); waiting.hasNext(); ) {
            Due next = waiting.next();
            if (next.progress() <= progress) {
                if (scene.staging().isCrowded()) {
                    Crowd.gather(scene);
                }
                scene.append(next.step().apply(scene));
                waiting.remove();
            }
        }
    }

    private void schedule(Way way, Dice dice, boolean crowded) {
        switch (way) {
            case RESTORE -> schedule(dice, dice.between(1, 3), scene -> new Step.Restore(scene.key()));
            case RELOAD -> schedule(dice, dice.percent(crowded ? 70 : 25) ? 2 : 1, scene -> new Step.Reload());
            case RESTART -> schedule(dice, 1, scene -> new Step.Restart());
            case REPLICA -> schedule(dice, dice.percent(10) ? 1 : 0, scene -> new Step.JoinReplica());
            case AOF, REWRITE -> {}
        }
    }

    /** Late enough to have state to copy, and early enough for the copy to be worked on. */
    private void schedule(Dice dice, int times, Function<Scene, Step> step) {
        due.addAll(dice.several(times, () -> new Due(dice.between(20, 85), step)));
    }
}
