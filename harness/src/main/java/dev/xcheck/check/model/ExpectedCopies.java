package dev.xcheck.check.model;

import static java.util.Objects.requireNonNull;

import dev.xcheck.check.ExecutedCommands;
import dev.xcheck.model.Model;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.NodeLimits;
import dev.xcheck.model.state.Value;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Predicts the result of each round trip in a trace. A replica and an append-only file are second models, which run the
 * commands that the first propagates. So what they lose, by design or by a defect, is predicted exactly.
 */
public final class ExpectedCopies {
    /**
     * The commands that one step has propagated.
     *
     * @param limits the node limits before the step, which the replica is given too
     * @param restored the value that a restore step loads
     */
    private record Update(
            int step, long time, NodeLimits limits, Optional<Value> restored, List<List<Bytes>> commands) {}

    /** A copy starts from a snapshot, and gets the updates from this index on. */
    private record Start(ModelRunner snapshot, int firstUpdate) {}

    private final Trace trace;

    private final boolean hasFollowers;
    private final List<Update> updates = new ArrayList<>();

    /** For each step that makes a copy. */
    private final Map<Integer, ModelRunner> byStep = new HashMap<>();

    private Model primary;
    private NodeLimits limitsBefore = NodeLimits.DEFAULT;
    private Start aofStart;
    private Start replicaStart;
    private boolean replicaFollows;

    public ExpectedCopies(Trace trace, Profile profile) {
        this.trace = trace;

        this.hasFollowers = Arrays.stream(RoundTrip.values())
                .anyMatch(roundTrip -> roundTrip.follows() && trace.script().has(roundTrip));
        ModelRunner empty = new ModelRunner(trace.script(), profile);
        this.primary = empty.model();
        this.aofStart = new Start(empty, 0);
        this.replicaStart = aofStart;
        this.replicaFollows = trace.script().steps().stream().noneMatch(Step.JoinReplica.class::isInstance);
    }

    /** Called before each step: a reload's copy is read before the readers that it wakes have run. */
    void before(int index, Model model) {
        Step step = trace.script().steps().get(index);
        limitsBefore = model.keyspace().limits();
        if (step instanceof Step.Reload || step instanceof Step.Restart) {
            byStep.put(index, snapshot(model));
        } else if (step instanceof Step.Failover) {
            byStep.put(index, replicaFollows ? replica() : snapshot(model));
        } else if (step instanceof Step.Kill) {
            byStep.put(index, aof(trace.exchanges().get(index).clock().latest()));
        } else if (step instanceof Step.Restore restore) {
            ModelRunner restored = new ModelRunner(model.copyOfData());
            restored.play(restore, () -> 0);
            byStep.put(index, restored);
        }
    }

    void after(int index, Model model, Outcome outcome, long now) {
        primary = model;
        Step step = trace.script().steps().get(index);
        if (step.name().equals("COPY")) {
            byStep.put(index, new ModelRunner(model.copyOf(step.keys())));
        }
        if (!hasFollowers) {
            return;
        }
        Optional<Value> restored = step instanceof Step.Restore restore
                ? Optional.ofNullable(byStep.get(index))
                        .map(loaded -> loaded.model().keyspace().values().get(restore.key()))
                : Optional.empty();
        updates.add(new Update(index, now, limitsBefore, restored, outcome.propagated()));
        if (step instanceof Step.Takeover) {
            aofStart = new Start(snapshot(model), updates.size());
            replicaStart = aofStart;
            replicaFollows |= step instanceof Step.Failover;
        } else if (step instanceof Step.JoinReplica && !replicaFollows) {
            replicaStart = new Start(snapshot(model), updates.size());
            replicaFollows = true;
        }
    }

    /** The data with which the script goes on, if the step leaves it to a promoted replica or a replayed AOF. */
    Optional<Model> takingOver(int index) {
        return trace.script()
                .steps()
                .get(index)
                .roundTrip()
                .filter(RoundTrip::follows)
                .map(roundTrip -> requireNonNull(byStep.get(index)).model());
    }

    /** The model of the server itself, after the last step that was compared. */
    public Model primary() {
        return primary;
    }

    /** The model that predicts this copy. The copy's step must have been played. */
    public ModelRunner of(Trace.Copy copy) {
        return switch (copy.roundTrip()) {
            case RELOAD, RESTORE, FAILOVER, KILL -> requireNonNull(byStep.get(copy.step()));
            case REPLICA -> replica();
            case AOF -> aof(end());
            case MIGRATE -> snapshot(primary);
            case ATOMIC_MIGRATE -> migratedAsCommands();
            case REWRITE -> rewritten();
        };
    }

    /** A server that has replayed its append-only file goes on with what it has loaded. */
    Model beforeRewrite() {
        return trace.script().settings().finalChecks().contains(RoundTrip.AOF)
                ? aof(end()).model()
                : primary;
    }

    private ModelRunner replica() {
        ModelRunner replica = replicaStart.snapshot().copy();

        for (Update update : updates.subList(replicaStart.firstUpdate(), updates.size())) {
            replica.configure(Settings.of(update.limits()));
            apply(update, replica.model(), update.time());
            if (trace.script().steps().get(update.step()) instanceof Step.Wait wait) {
                long start = trace.exchanges().get(update.step()).clock().earliest();
                replica.model().timer().dropOverdue(start + wait.millis());
            }
        }
        return replica;
    }

    /** The model after loading the AOF, which is replayed at once under the script's last node limits. */
    private ModelRunner aof(long now) {
        ModelRunner loaded = aofStart.snapshot().copy();
        loaded.configure(Settings.of(primary.keyspace().limits()));
        updates.subList(aofStart.firstUpdate(), updates.size()).forEach(update -> apply(update, loaded.model(), now));
        return loaded;
    }

    private void apply(Update update, Model copy, long now) {
        if (trace.script().steps().get(update.step()) instanceof Step.Restore restore) {
            update.restored().ifPresent(value -> copy.restore(restore.key(), value, () -> now));
        }
        update.commands().forEach(words -> copy.replay(words, now));
    }

    private ModelRunner rewritten() {
        ModelRunner loaded = snapshot(beforeRewrite());
        if (rewritesAsCommands()) {
            loaded.model().rewrite(end());
        }
        return loaded;
    }

    /** A server may send a stream as a dump instead, and its copy is then the same as the original. */
    private ModelRunner migratedAsCommands() {
        ModelRunner loaded = snapshot(primary);
        loaded.model().migrateAsCommands(end());
        return loaded;
    }

    /** Whether a rewritten AOF holds commands, and not an RDB preamble. */
    public boolean rewritesAsCommands() {
        boolean on = !trace.script().settings().config().containsKey(Settings.RDB_PREAMBLE);
        for (ExecutedCommands.Executed done : ExecutedCommands.of(trace).commands()) {
            List<Bytes> words = done.command().words();
            for (int i = 2; done.is("CONFIG SET") && i + 1 < words.size(); i += 2) {
                on = words.get(i).is(Settings.RDB_PREAMBLE) ? words.get(i + 1).is("yes") : on;
            }
        }
        return !on;
    }

    /** The server's clock after the last step. */
    public long end() {
        return trace.exchanges().isEmpty()
                ? 0
                : trace.exchanges().get(trace.exchanges().size() - 1).clock().latest();
    }

    /** The data as it is after it has been saved and loaded, with no client. */
    private static ModelRunner snapshot(Model model) {
        ModelRunner loaded = new ModelRunner(model.copyOfData());
        loaded.play(new Step.Reload(), () -> 0);
        return loaded;
    }
}
