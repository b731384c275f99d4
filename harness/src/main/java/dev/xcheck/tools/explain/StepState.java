package dev.xcheck.tools.explain;

import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.StreamView;
import dev.xcheck.model.state.Value;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step on the model, in the database of the client that sent it.
 *
 * @param after is live: it holds only until the next step is played
 * @param queued for an EXEC, the commands that it runs
 * @param elapsed by how many milliseconds the step has moved the clock
 */
record StepState(
        ModelRunner before,
        ModelRunner after,
        int database,
        Outcome outcome,
        List<Step> queued,
        RemovalReasons reasons,
        long now,
        long elapsed) {
    List<Diff<Bytes, Value>> keys() {
        return Diff.of(
                before.model().keyspace().values(), after.model().keyspace().values());
    }

    /** The streams under a key that holds one, or held one and is gone. */
    static Diff<Bytes, StreamView> streams(Diff<Bytes, Value> key) {
        return new Diff<>(key.key(), stream(key.before()), stream(key.after()));
    }

    private static @Nullable StreamView stream(@Nullable Value value) {
        return value instanceof StreamView stream ? stream : null;
    }
}
