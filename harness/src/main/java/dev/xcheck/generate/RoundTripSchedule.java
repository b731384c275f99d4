package dev.xcheck.generate;

import dev.xcheck.generate.builder.ClientMode;
import dev.xcheck.generate.builder.Plan;
import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.scenarios.BlockedReaderScenario;
import dev.xcheck.script.Capability;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Decides which round trips, such as a reload, one script gets. They take about a third of a run's time. */
final class RoundTripSchedule {
    /** The time that a script may spend on round trips: half of what its steps cost on average. */
    private static final int BUDGET_MICROS = 750;

    private static final int STEPWISE_BUDGET_MICROS = 3_000;

    private static final int MOST_PERCENT = 40;

    private enum Way {
        RESTORE(RoundTrip.RESTORE, Capability.RESTORE, 1, 500),
        RELOAD(RoundTrip.RELOAD, Capability.RELOAD, 6, 5_000),
        RESTART(RoundTrip.RELOAD, Capability.RESTART, 0, 60_000),
        KILL(RoundTrip.KILL, Capability.RESTART, 0, 100_000),
        FAILOVER(RoundTrip.FAILOVER, Capability.REPLICA, 0, 60_000),
        REPLICA(RoundTrip.REPLICA, Capability.REPLICA, 4, 5_000),
        AOF(RoundTrip.AOF, Capability.AOF, 3, 15_000),
        REWRITE(RoundTrip.REWRITE, Capability.AOF, 4, 30_000);

        private final RoundTrip roundTrip;
        private final Capability capability;
        private final int partOfBudget;
        private final int micros;

        Way(RoundTrip roundTrip, Capability capability, int partOfBudget, int micros) {
            this.roundTrip = roundTrip;
            this.capability = capability;
            this.partOfBudget = partOfBudget;
            this.micros = micros;
        }
    }

    /** A round-trip step, to be added when this percentage of the script is written. */
    private record Due(int progress, Function<ScriptBuilder, Step> step) {}

    private final Set<Way> ways = EnumSet.noneOf(Way.class);
    private final List<Due> due = new ArrayList<>();
    private final boolean commandForm;

    /** A new server is too costly to be left to chance, so the caller says when one is due, and by which round trip. */
    RoundTripSchedule(Plan plan, Rng rng, ClientMode clientMode, Optional<RoundTrip> takeover) {
        int budget = clientMode.hasSeveralClients() || plan.can(Capability.DATABASES)
                ? STEPWISE_BUDGET_MICROS
                : BUDGET_MICROS;
        List<Way> open = Arrays.stream(Way.values())
                .filter(way -> plan.roundTrips().contains(way.roundTrip)
                        && plan.can(way.capability)
                        && (way != Way.KILL || plan.can(Capability.AOF)))
                .toList();
        int parts = open.stream().mapToInt(way -> way.partOfBudget).sum();
        for (Way way : open) {
            int micros = Math.min(budget * way.partOfBudget / parts, way.micros * MOST_PERCENT / 100);
            if (way.partOfBudget == 0 ? takeover.equals(Optional.of(way.roundTrip)) : rng.below(way.micros) < micros) {
                ways.add(way);
                schedule(way, rng, clientMode.hasSeveralClients());
            }
        }
        // With an RDB preamble, a rewrite tests little more than a reload.
        commandForm = ways.contains(Way.REWRITE) && rng.percent(80);
    }

    boolean isCostly() {
        return ways.stream().anyMatch(way -> way != Way.RESTORE);
    }

    /** Whether a copy is made that costs the same however many keys it has. */
    boolean hasFinalCheck() {
        return ways.stream().anyMatch(way -> way.roundTrip.follows() || way == Way.REWRITE);
    }

    Settings addTo(Settings settings) {
        Set<RoundTrip> finalChecks = ways.stream()
                .map(way -> way.roundTrip)
                .filter(Settings.FINAL_CHECKS::contains)
                .collect(Collectors.toSet());
        return (commandForm ? settings.with(Settings.RDB_PREAMBLE, "no") : settings).withFinalChecks(finalChecks);
    }

    /** Adds the steps that have fallen due. */
    void addDueSteps(ScriptBuilder builder, int progress) {
        for (Iterator<Due> waiting = due.iterator(); waiting.hasNext(); ) {
            Due next = waiting.next();
            if (next.progress() <= progress) {
                if (builder.clientMode().hasSeveralClients()) {
                    BlockedReaderScenario.gather(builder);
                }
                builder.append(next.step().apply(builder));
                waiting.remove();
            }
        }
    }

    private void schedule(Way way, Rng rng, boolean severalClients) {
        switch (way) {
            case RESTORE -> schedule(rng, rng.between(1, 3), builder -> new Step.Restore(builder.key()));
            case RELOAD -> schedule(rng, rng.percent(severalClients ? 70 : 25) ? 2 : 1, builder -> new Step.Reload());
            case RESTART -> schedule(rng, 1, builder -> new Step.Restart());
            case KILL -> schedule(rng, 1, builder -> new Step.Kill());
            case FAILOVER -> schedule(rng, 1, builder -> new Step.Failover());
            case REPLICA -> schedule(rng, rng.percent(10) ? 1 : 0, builder -> new Step.JoinReplica());
            case AOF, REWRITE -> {}
        }
    }

    /** Late enough to have state to copy, and early enough for the copy to be worked on. */
    private void schedule(Rng rng, int times, Function<ScriptBuilder, Step> step) {
        due.addAll(rng.several(times, () -> new Due(rng.between(20, 85), step)));
    }
}
