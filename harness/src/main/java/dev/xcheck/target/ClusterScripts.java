package dev.xcheck.target;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.xcheck.check.Suppressions;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.KeyPositions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import redis.clients.jedis.util.JedisClusterCRC16;

/** Adapts a script to a node of a cluster, which runs a command only if all its keys are in one slot that it serves. */
public final class ClusterScripts {
    private static final String HASH_TAG = "{x}";

    private ClusterScripts() {}

    public static int slot(Bytes key) {
        return JedisClusterCRC16.getSlot(key.chars().getBytes(ISO_8859_1));
    }

    /** Why it cannot run there at all. */
    static Optional<String> obstacle(Script script) {
        boolean standalone = script.usesDatabases()
                || script.keys().isEmpty()
                || script.steps().stream()
                        .anyMatch(step -> step instanceof Step.Takeover || step instanceof Step.JoinReplica)
                || !script.settings().finalChecks().stream().allMatch(RoundTrip::isMigration);
        return Optional.of(
                        "a script that migrates needs a key, and can have no other database, replica, restart or AOF")
                .filter(why -> standalone);
    }

    /**
     * The script with a hash tag before its keys if they need one, and without the steps in which a node might see
     * other keys.
     */
    static Script adapt(Script script, Suppressions log) {
        List<Step> steps = new ArrayList<>();
        for (Step step : script.steps()) {
            if (step instanceof Step.Command command && !KeyPositions.areCertain(command.words())) {
                log.leaveOut("steps whose keys cannot be located for certain: not sent to a cluster", step);
            } else {
                steps.add(step);
            }
        }
        Script certain = script.withSteps(steps);
        return certain.keys().stream().map(ClusterScripts::slot).distinct().count() <= 1
                ? certain
                : certain.withSteps(steps.stream().map(ClusterScripts::tagged).toList());
    }

    private static Step tagged(Step step) {
        UnaryOperator<Bytes> tag = key -> key.chars().startsWith(HASH_TAG) ? key : new Bytes(HASH_TAG + key.chars());
        if (step instanceof Step.Command command) {
            return command.withWords(CommandSpecs.mapKeys(command.words(), tag));
        }
        return step instanceof Step.Restore restore ? new Step.Restore(tag.apply(restore.key())) : step;
    }
}
