package dev.xcheck.script;

import dev.xcheck.model.Model;
import dev.xcheck.model.call.Choices;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.RemovalListener;
import dev.xcheck.model.state.Value;
import java.util.List;
import java.util.Map;

/** Plays a script's steps on the model, as a runner does on a server. */
public record ModelRunner(Model model) {

    /** xcheck's own connection, which no script can name. */
    private static final int CONTROL = StepText.MAX_CLIENT + 1;

    /** An empty server, set up for the script. */
    public ModelRunner(Script script, Profile profile) {
        this(script, profile, RemovalListener.NONE);
    }

    public ModelRunner(Script script, Profile profile, RemovalListener listener) {
        this(new Model(profile, script.protocol(), listener));
        configure(script.settings().config());
    }

    /** The model's data as it is after it has been saved and loaded, with no client. */
    public static ModelRunner loaded(Model model) {
        ModelRunner loaded = new ModelRunner(model.copyOfData());
        loaded.play(new Step.Reload(), () -> 0);
        return loaded;
    }

    public ModelRunner copy() {
        return new ModelRunner(model.copy());
    }

    public void configure(Map<String, String> config) {
        config.forEach((name, value) -> read(Bytes.list("CONFIG", "SET", name, value), 0));
    }

    /**
     * Plays a step. After a failover or a kill the data is as it was: what such a copy loses is for a check to add. A
     * client that is still blocked first gives up its wait, and is then among the woken.
     */
    public Outcome play(Step step, Choices choices) {
        if (step instanceof Step.Command command) {
            Outcome released =
                    model.isBlocked(command.client()) ? model.timer().timeOut(command.client()) : Outcome.NONE;
            return released.then(model.apply(command.client(), command.sent(), choices));
        } else if (step instanceof Step.Restore restore) {
            Value value = model.keyspace().values().get(restore.key());
            return value == null ? Outcome.NONE : model.restore(restore.key(), value, choices);
        } else if (step instanceof Step.Wait wait) {
            return model.timer().expire(choices.now() + wait.millis() - 1, key -> true);
        } else if (step instanceof Step.Takeover) {
            model.disconnectAll();
        }
        boolean loads = step instanceof Step.Reload || step instanceof Step.Restart;
        return loads
                ? model.apply(CONTROL, Bytes.list("DEBUG", "RELOAD"), choices).withoutReply()
                : Outcome.NONE;
    }

    /** The same runner, whose queries look at this database. */
    public ModelRunner in(int database) {
        return new ModelRunner(model.in(database));
    }

    /** The reply to a command on xcheck's own connection. */
    public Reply read(List<Bytes> query, long now) {
        return inspect(query, now).reply().orElseThrow();
    }

    /** As {@link #read}, with the marks. */
    public Outcome inspect(List<Bytes> query, long now) {
        return model.inspect(query, now);
    }
}
