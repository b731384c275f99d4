package dev.xcheck.script;

import dev.xcheck.model.Model;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Trigger;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.NodeLimits;
import dev.xcheck.model.state.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Models a primary's replica and its append-only file. Both are second models, which run the commands that the first
 * propagates. So what they lose, by design or by a defect, is predicted exactly.
 */
public final class Followers {
    /**
     * The commands that one step has propagated.
     *
     * @param start when the step began
     * @param limits the node limits before the step, which the replica is given too
     * @param restored the value that a restore step loads
     */
    private record Update(
            Step step,
            long start,
            long time,
            NodeLimits limits,
            Optional<Value> restored,
            List<List<Bytes>> commands) {}

    /** A copy starts from a snapshot, and gets the updates from this index on. */
    private record Start(ModelRunner snapshot, int firstUpdate) {}

    private final Script script;
    private final boolean exist;
    private final List<Update> updates = new ArrayList<>();
    private NodeLimits limits;
    private Optional<Value> restored = Optional.empty();
    private Start aofStart;
    private Start replicaStart;
    private boolean replicaFollows;

    public Followers(Script script, Profile profile) {
        this.script = script;
        exist = Arrays.stream(RoundTrip.values()).anyMatch(roundTrip -> roundTrip.follows() && script.has(roundTrip));
        aofStart = new Start(new ModelRunner(script, profile), 0);
        replicaStart = aofStart;
        replicaFollows = script.steps().stream().noneMatch(Step.JoinReplica.class::isInstance);
        limits = aofStart.snapshot().model().keyspace().limits();
    }

    /**
     * Called before each step. Gives the data with which the script goes on, if the step leaves it to a follower.
     *
     * @param load used if the step is a kill
     */
    public Optional<ModelRunner> before(Step step, Model primary, AofLoad load) {
        limits = primary.keyspace().limits();
        restored = exist && step instanceof Step.Restore restore
                ? Optional.ofNullable(primary.keyspace().values().get(restore.key()))
                        .map(Value::copy)
                : Optional.empty();
        if (step instanceof Step.Failover) {
            return Optional.of(replicaFollows ? replica() : ModelRunner.loaded(primary));
        }
        return step instanceof Step.Kill ? Optional.of(aof(primary, load)) : Optional.empty();
    }

    /** Called after each step, which began at {@code start} and has ended by {@code now}. */
    public void after(Step step, Model primary, Outcome outcome, long start, long now) {
        if (!exist) {
            return;
        }
        updates.add(new Update(step, start, now, limits, restored, outcome.propagated()));
        if (step instanceof Step.Takeover) {
            aofStart = new Start(ModelRunner.loaded(primary), updates.size());
            replicaStart = aofStart;
            replicaFollows |= step instanceof Step.Failover;
        } else if (step instanceof Step.JoinReplica && !replicaFollows) {
            replicaStart = new Start(ModelRunner.loaded(primary), updates.size());
            replicaFollows = true;
        }
    }

    /**
     * The triggers that corrupt the script's followers by now. A defect can leave those in a state that the primary is
     * never in.
     */
    public Set<Trigger> corruptions(Model primary, long now) {
        Set<Trigger> found = EnumSet.noneOf(Trigger.class);
        if (replicaFollows && (script.has(RoundTrip.REPLICA) || script.has(RoundTrip.FAILOVER))) {
            found.addAll(replica().model().keyspace().corruptions());
        }
        if (script.has(RoundTrip.AOF) || script.has(RoundTrip.KILL)) {
            found.addAll(
                    aof(primary, new AofLoad(now, List.of())).model().keyspace().corruptions());
        }
        return found;
    }

    public ModelRunner replica() {
        ModelRunner replica = replicaStart.snapshot().copy();
        for (Update update : updates.subList(replicaStart.firstUpdate(), updates.size())) {
            replica.configure(Settings.of(update.limits()));
            restore(update, replica.model());
            update.commands().forEach(words -> replica.model().replay(words, update.time()));
            if (update.step() instanceof Step.Wait wait) {
                replica.model().timer().dropOverdue(update.start() + wait.millis());
            }
        }
        return replica;
    }

    /** The model after loading the AOF, which is replayed at once under the primary's present node limits. */
    public ModelRunner aof(Model primary, AofLoad load) {
        ModelRunner whole = aof(primary, load, false);
        return load.shown().isEmpty() || !primary.has(Feature.IDMP)
                ? whole
                : load.likelier(whole, aof(primary, load, true));
    }

    /** A server may load a snapshot or a dump with its expired idempotent IDs, or without them. */
    private ModelRunner aof(Model primary, AofLoad load, boolean dropsExpired) {
        ModelRunner loaded = aofStart.snapshot().copy();
        Model copy = loaded.model();
        if (dropsExpired) {
            copy.timer().sweep(load.now());
        }
        loaded.configure(Settings.of(primary.keyspace().limits()));
        for (Update update : updates.subList(aofStart.firstUpdate(), updates.size())) {
            restore(update, copy);
            if (dropsExpired && update.step() instanceof Step.Restore restore) {
                copy.timer().sweep(restore.key(), load.now());
            }
            update.commands().forEach(words -> copy.replay(words, load.timeOf(words, copy)));
        }
        return loaded;
    }

    private static void restore(Update update, Model copy) {
        if (update.step() instanceof Step.Restore restore) {
            update.restored().ifPresent(value -> copy.restore(restore.key(), value, update::time));
        }
    }
}
