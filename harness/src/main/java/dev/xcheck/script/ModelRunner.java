package dev.xcheck.script;

import dev.xcheck.model.Model;
import dev.xcheck.model.command.Outcome;
import dev.xcheck.model.command.RemovalListener;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Value;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/** Plays steps on the model as a runner does on a server. */
public final class ModelRunner {
    /** xcheck's own connection, which no script can name. */
    private static final int CONTROL = StepText.MAX_CLIENT + 1;

    private final Model model;

    /** An empty server, set up for the script. */
    public ModelRunner(Script script, Profile profile) {
        this(script, profile, RemovalListener.NONE);
    }

    public ModelRunner(Script script, Profile profile, RemovalListener listener) {
        this(new Model(profile, script.protocol(), listener));
        script.settings().config().forEach((name, value) -> read(Bytes.list("CONFIG", "SET", name, value), 0));
    }

    private ModelRunner(Model model) {
        this.model = model;
    }

    public ModelRunner copy() {
        return new ModelRunner(model.copy());
    }

    /** The model, for reading only. */
    public Model model() {
        return model;
    }

    public int blockedClients() {
        return (int) IntStream.range(0, CONTROL).filter(model::isBlocked).count();
    }

    /** Plays a step. A client that is still blocked first gives up its wait, and is then among the woken. */
    public Outcome play(Step step, LongSupplier clock) {
        if (step instanceof Step.Command command) {
            return send(command, clock);
        } else if (step instanceof Step.Restore restore) {
            Value value = model.keyspace().values().get(restore.key());
            return value == null ? Outcome.NONE : model.restore(restore.key(), value, clock);
        } else if (step instanceof Step.Restart) {
            disconnectAll();
        }
        boolean loads = step instanceof Step.Reload || step instanceof Step.Restart;
        return loads
                ? model.apply(CONTROL, Bytes.list("DEBUG", "RELOAD"), clock).withoutReply()
                : Outcome.NONE;
    }

    /** The reply to a command on xcheck's own connection. */
    public Reply read(List<Bytes> query, long now) {
        return inspect(query, now).reply().orElseThrow();
    }

    /** As {@link #read}, with the marks. */
    public Outcome inspect(List<Bytes> query, long now) {
        return model.apply(CONTROL, query, now);
    }

    /** Ends a client's wait as its timeout would. Gives nothing if it is not blocked. */
    public Outcome timeOut(int client) {
        return inspect(Bytes.list("CLIENT", "UNBLOCK", Integer.toString(client)), 0)
                .withoutReply();
    }

    private Outcome send(Step.Command command, LongSupplier clock) {
        Outcome released = model.isBlocked(command.client()) ? timeOut(command.client()) : Outcome.NONE;
        return released.then(model.apply(command.client(), command.words(), clock));
    }

    private void disconnectAll() {
        for (int client = 0; client < CONTROL; client++) {
            timeOut(client);
            model.apply(client, Bytes.list(model.inTransaction(client) ? "DISCARD" : "UNWATCH"), 0);
        }
    }
}
