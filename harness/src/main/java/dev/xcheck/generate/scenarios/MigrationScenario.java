package dev.xcheck.generate.scenarios;

import dev.xcheck.generate.builder.Plan;
import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.commands.ExpiryCommands;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.KeyspaceView;
import dev.xcheck.model.state.StreamView;
import dev.xcheck.script.Capability;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Simulation;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.Role;
import java.util.Collections;
import java.util.Comparator;
import java.util.Set;
import java.util.stream.Stream;

/** Turns a script into one for a node of a cluster, whose slot migrates after the last step. */
public final class MigrationScenario {
    /** A server may send a stream of more than some hundred entries in another way than a short one. */
    private static final int MANY_ENTRIES = 600;

    private static final int LONG_STREAMS = 2;

    private MigrationScenario() {}

    /** The plan without what a node lacks. */
    public static Plan onNode(Plan plan) {
        return plan.without(Capability.DATABASES, Capability.REPLICA, Capability.AOF, Capability.RESTART);
    }

    public static Script after(Script script, Plan plan, Rng rng) {
        if (script.keys().isEmpty()) {
            return script;
        }
        if (canEmpty(plan) && rng.percent(25)) {
            return emptied(script);
        }
        boolean atomic = plan.can(RoundTrip.ATOMIC_MIGRATE) && rng.percent(60);
        Script lengthened =
                atomic && rng.percent(35) && canLengthen(script, plan) ? withLongStreams(script, plan) : script;
        return migrating(
                rng.percent(30) && plan.allows("PEXPIREAT") ? withDeadlines(lengthened, rng) : lengthened,
                atomic ? RoundTrip.ATOMIC_MIGRATE : RoundTrip.MIGRATE);
    }

    /** A deadline travels apart from its key's value, and MIGRATE turns it into a time to live and back. */
    private static Script withDeadlines(Script script, Rng rng) {
        return followedBy(
                script,
                script.keys().stream().map(key -> Step.Command.of("PEXPIREAT", key, ExpiryCommands.deadline(rng))));
    }

    /** The script in each way in which {@link #after} may add steps to it. */
    static Stream<Script> variants(Script script, Plan plan) {
        return Stream.concat(
                Stream.of(script).filter(any -> canEmpty(plan)).map(MigrationScenario::emptied),
                Stream.of(script)
                        .filter(any -> plan.can(RoundTrip.ATOMIC_MIGRATE) && canLengthen(script, plan))
                        .map(any -> migrating(withLongStreams(script, plan), RoundTrip.ATOMIC_MIGRATE)));
    }

    private static boolean canEmpty(Plan plan) {
        return plan.can(RoundTrip.MIGRATE) && plan.can(Capability.SLOT_STATS) && plan.allows("DEL");
    }

    private static boolean canLengthen(Script script, Plan plan) {
        return plan.allows("XADD") && plan.allows("EXEC") && !endsByClock(script);
    }

    /** The script deletes its keys in the end, which shows what they leave in the slot's statistics. */
    public static Script emptied(Script script) {
        return migrating(followedBy(script, Stream.of(new Step.Command(0, script.deletion()))), RoundTrip.MIGRATE);
    }

    /** Later adds would then depend on the server's clock. */
    private static boolean endsByClock(Script script) {
        return script.steps().get(script.steps().size() - 1) instanceof Step.Command last
                && last.words(Role.ID).contains(Bytes.of("*"));
    }

    /**
     * Adds entries to the streams that hold the most pending records, in one transaction so that they are dumped only
     * once.
     */
    private static Script withLongStreams(Script script, Plan plan) {
        KeyspaceView keyspace =
                Simulation.of(script, plan.profile()).runner().model().keyspace();
        Stream<Step> adds = script.keys().stream()
                .filter(key -> keyspace.stream(key).isPresent())
                .sorted(Comparator.comparingInt(key -> -pendingRecords(keyspace.streamOrEmpty(key))))
                .limit(LONG_STREAMS)
                .map(key -> Step.Command.of(
                        "XADD",
                        key,
                        Long.toUnsignedString(
                                        keyspace.streamOrEmpty(key).lastId().ms()) + "-*",
                        "f",
                        "v"))
                .flatMap(add -> Collections.nCopies(MANY_ENTRIES, add).stream());
        return followedBy(
                script,
                Stream.of(Stream.of(Step.Command.of("MULTI")), adds, Stream.of(Step.Command.of("EXEC")))
                        .flatMap(steps -> steps));
    }

    private static int pendingRecords(StreamView stream) {
        return stream.groups().values().stream()
                .mapToInt(group -> group.pending().size())
                .sum();
    }

    private static Script followedBy(Script script, Stream<? extends Step> more) {
        return script.withSteps(Stream.concat(script.steps().stream(), more).toList());
    }

    private static Script migrating(Script script, RoundTrip way) {
        return script.withSettings(script.settings().withFinalChecks(Set.of(way)));
    }
}
