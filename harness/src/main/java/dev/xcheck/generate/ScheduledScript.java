package dev.xcheck.generate;

import static java.util.function.Predicate.not;

import dev.xcheck.generate.builder.Plan;
import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.scenarios.AfterLoadScenario;
import dev.xcheck.generate.scenarios.DefragScenario;
import dev.xcheck.generate.scenarios.ExpiredKeyScenario;
import dev.xcheck.generate.scenarios.LargeStreamScenario;
import dev.xcheck.generate.scenarios.NodeSizeScenario;
import dev.xcheck.generate.scenarios.ProducerExpiryScenario;
import dev.xcheck.generate.scenarios.ReaderDeadlineScenario;
import dev.xcheck.generate.scenarios.SyntaxScenario;
import dev.xcheck.generate.scenarios.TimerScenarios;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.script.Capability;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A kind of script that comes at fixed indexes, so that a short run gets neither none nor many. Those that wait stand
 * early in a round of scripts, where the other servers have work in the meantime.
 *
 * @param indexes its places among the first {@code cycle} scripts, and likewise in each later cycle
 */
record ScheduledScript(List<Integer> indexes, int cycle, Predicate<Plan> fits, Scenario scenario, boolean waits) {
    /** Makes a script. The turn counts the scripts of one kind from 0, so that they can go through its variants. */
    interface Scenario {
        Script script(Plan plan, Rng rng, Script blank, int turn);
    }

    /** The same for a kind that has none. */
    interface PlainScenario {
        Script script(Plan plan, Rng rng, Script blank);
    }

    private static final int CYCLE = 4_000;

    private static final Predicate<Plan> BUILDS =
            plan -> Generator.stateBuilders().stream().allMatch(plan::allows);
    private static final Predicate<Plan> EXACT = BUILDS.and(not(Plan::portable));

    /** Only at the exact level is a verdict on timers so firm that a gate can rest on it. */
    private static final Predicate<Plan> WAITS = BUILDS.and(plan -> plan.liveClock() || !plan.portable());

    private static final Predicate<Plan> READERS = WAITS.and(plan -> plan.can(Capability.BLOCKING));
    private static final Predicate<Plan> CLAIMS =
            READERS.and(plan -> plan.can(Capability.EXACT_TIMES) && plan.has(Feature.READ_CLAIM));
    private static final Predicate<Plan> PRODUCERS =
            WAITS.and(plan -> plan.can(Capability.EXACT_TIMES) && plan.allows("XCFGSET"));
    private static final Predicate<Plan> DEFRAGMENTS =
            WAITS.and(plan -> plan.can(Capability.DEFRAG) && plan.allows("DEL"));

    private static final List<ScheduledScript> TABLE = List.of(
            waiting(List.of(250, 505), 2 * CYCLE, PRODUCERS, ProducerExpiryScenario::script),
            waiting(
                    List.of(380),
                    2 * CYCLE,
                    PRODUCERS.and(plan -> plan.liveClock() && plan.can(RoundTrip.MIGRATE)),
                    ProducerExpiryScenario::onNode),
            waiting(List.of(265, 1_289), CYCLE, READERS.and(EXACT), plain(ReaderDeadlineScenario::script)),
            waiting(List.of(130), 307, READERS.and(EXACT).and(Plan::liveClock), plain(ReaderDeadlineScenario::script)),
            waiting(List.of(700), CYCLE, CLAIMS.and(Plan::liveClock), plain(TimerScenarios::claim)),
            waiting(List.of(1_100), 2 * CYCLE, READERS.and(Plan::liveClock), plain(TimerScenarios::timeout)),
            waiting(List.of(770), CYCLE, READERS, plain(TimerScenarios::lapse)),
            waiting(List.of(140), 307, READERS.and(Plan::liveClock), plain(TimerScenarios::lapse)),
            waiting(List.of(520), CYCLE, EXACT, plain(ExpiredKeyScenario::script)),
            waiting(List.of(1_020), CYCLE, DEFRAGMENTS, plain(DefragScenario::script)),
            busy(List.of(400), CYCLE, plan -> true, plain(NodeSizeScenario::huge)),
            busy(List.of(331, 830, 1_329, 1_828), 2 * CYCLE, EXACT, LargeStreamScenario::script),
            busy(List.of(281, 282, 283), CYCLE, BUILDS, SyntaxScenario::script),
            busy(List.of(88), 89, EXACT, AfterLoadScenario::script));

    private static ScheduledScript waiting(List<Integer> indexes, int cycle, Predicate<Plan> fits, Scenario scenario) {
        return new ScheduledScript(indexes, cycle, fits, scenario, true);
    }

    private static ScheduledScript busy(List<Integer> indexes, int cycle, Predicate<Plan> fits, Scenario scenario) {
        return new ScheduledScript(indexes, cycle, fits, scenario, false);
    }

    private static Scenario plain(PlainScenario scenario) {
        return (plan, rng, blank, turn) -> scenario.script(plan, rng, blank);
    }

    /** The kind that has this index, if the plan allows it. */
    static Optional<ScheduledScript> at(long index, Plan plan) {
        return TABLE.stream()
                .filter(kind -> kind.placeOf(index) >= 0 && kind.fits.test(plan))
                .findFirst();
    }

    Script script(Plan plan, Rng rng, Script blank, long index) {
        return scenario.script(plan, rng, blank, (int) (index / cycle) * indexes.size() + placeOf(index));
    }

    private int placeOf(long index) {
        return indexes.indexOf((int) (index % cycle));
    }
}
