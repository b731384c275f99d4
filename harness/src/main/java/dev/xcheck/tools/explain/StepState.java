package dev.xcheck.tools.explain;

import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.StreamView;
import dev.xcheck.model.state.Value;
import dev.xcheck.script.ModelRunner;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step on the model. {@code after} is live: it holds only until the next step is played. */
record StepState(ModelRunner before, ModelRunner after, Outcome outcome, RemovalReasons reasons, long now) {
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
