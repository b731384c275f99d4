package dev.xcheck.generate;

import dev.xcheck.generate.builder.ClientMode;
import dev.xcheck.generate.builder.Plan;
import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.commands.NodeLimitCommands;
import dev.xcheck.generate.scenarios.MigrationScenario;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.script.Capability;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Makes scripts. It keeps no state, so any number of threads may call it. */
public final class Generator {
    /** What is kept out of every script although a server could get it wrong, and why. */
    public static final String UNTESTED =
            "XAUTOCLAIM with a COUNT between 2^24 and 2^59: its reply depends on the host's memory";

    private static final int TIMEOUTS_CYCLE = 2_000;
    private static final int TIMEOUTS_INDEX = 1_000;
    private static final int RESTART_CYCLE = 1_000;
    private static final int RESTART_INDEX = 200;

    /** One script in so many is of each of these kinds. All are primes, for the sake of shards. */
    private static final int EXPIRING_CYCLE = 19;

    private static final int SCRIPTED_CYCLE = 13;
    private static final int DATABASES_CYCLE = 29;
    private static final int TAKEOVER_CYCLE = 61;
    private static final int CLUSTER_CYCLE = 43;
    private static final int PERCENT_OF_EXPIRING_THAT_BLOCK = 20;
    private static final int PERCENT_OF_MOVING_THAT_BLOCK = 45;
    private static final int PERCENT_OF_MOVING_THAT_EXPIRE = 35;
    private static final int PERCENT_THAT_FREE_LAZILY = 50;

    private Generator() {}

    /** The commands without which the others would have nothing to work on. */
    public static Set<String> stateBuilders() {
        return Set.of("XADD", "XDEL", "XGROUP CREATE", "XREADGROUP");
    }

    /** The same arguments give the same script, on any machine. */
    public static Script script(Plan plan, long seed, long index) {
        Rng rng = new Rng(seed, index);
        Optional<ScheduledScript> scheduled = ScheduledScript.at(index, plan);
        if (scheduled.isPresent()) {
            return scheduled.get().script(plan, rng, blank(plan, rng), index);
        }
        if (migrates(plan, index)) {
            return MigrationScenario.after(composed(MigrationScenario.onNode(plan), rng, index, true), plan, rng);
        }
        boolean databases = plan.can(Capability.DATABASES) && index % DATABASES_CYCLE == DATABASES_CYCLE - 1;
        return composed(databases ? plan : plan.without(Capability.DATABASES), rng, index, false);
    }

    /** Whether that script spends most of its time in waiting, for timers or for the nodes of a cluster to agree. */
    public static boolean waits(Plan plan, long index) {
        return ScheduledScript.at(index, plan).map(ScheduledScript::waits).orElseGet(() -> migrates(plan, index));
    }

    private static boolean migrates(Plan plan, long index) {
        return index % CLUSTER_CYCLE == CLUSTER_CYCLE - 1 && plan.can(RoundTrip.MIGRATE);
    }

    private static Optional<RoundTrip> takeover(long index) {
        if (index % RESTART_CYCLE == RESTART_INDEX) {
            return Optional.of(RoundTrip.RELOAD);
        }
        return index % TAKEOVER_CYCLE != TAKEOVER_CYCLE - 1
                ? Optional.empty()
                : Optional.of(index / TAKEOVER_CYCLE % 3 == 1 ? RoundTrip.KILL : RoundTrip.FAILOVER);
    }

    private static Script composed(Plan plan, Rng rng, long index, boolean migrates) {
        boolean databases = plan.can(Capability.DATABASES);
        // Blocked readers must notice when a key leaves its database or its node.
        boolean movesKeys = databases || migrates;
        boolean expiring = (!plan.portable() && index % EXPIRING_CYCLE == 0 && index > 0)
                || (movesKeys && rng.percent(PERCENT_OF_MOVING_THAT_EXPIRE));
        boolean blocks = plan.can(Capability.BLOCKING)
                && (expiring || movesKeys)
                && rng.percent(movesKeys ? PERCENT_OF_MOVING_THAT_BLOCK : PERCENT_OF_EXPIRING_THAT_BLOCK);
        ClientMode clientMode =
                plan.liveClock() && plan.can(Capability.BLOCKING) && index % TIMEOUTS_CYCLE == TIMEOUTS_INDEX
                        ? ClientMode.TIMEOUTS
                        : blocks ? ClientMode.BLOCKING : ClientMode.draw(plan, rng);
        RoundTripSchedule schedule = new RoundTripSchedule(plan, rng, clientMode, takeover(index));
        Script blank = blank(plan, rng);
        Settings settings = schedule.addTo(blank.settings());
        if (databases && plan.can(Capability.CONFIG) && rng.percent(PERCENT_THAT_FREE_LAZILY)) {
            for (String name : Settings.LAZY_FREEING) {
                settings = settings.with(name, "yes");
            }
        }
        ScriptBuilder builder = new ScriptBuilder(plan, rng, clientMode, blank.withSettings(settings));
        ScriptComposer.compose(builder, schedule, migrates || schedule.hasFinalCheck(), expiring);
        boolean scripted = index % SCRIPTED_CYCLE == SCRIPTED_CYCLE - 1
                && plan.can(Capability.SCRIPTING)
                && (plan.liveClock() || !plan.portable());
        return scripted ? ScriptedSteps.in(builder.script(), plan, rng) : builder.script();
    }

    private static Script blank(Plan plan, Rng rng) {
        boolean resp3 = plan.protocols().contains(Protocol.RESP3)
                && plan.can(Capability.RESP3)
                && (!plan.protocols().contains(Protocol.RESP2) || rng.percent(35));
        return new Script(
                plan.can(Capability.CONFIG) ? NodeLimitCommands.initial(rng) : Settings.DEFAULT,
                resp3 ? Protocol.RESP3 : Protocol.RESP2,
                List.of());
    }
}
