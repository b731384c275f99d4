package dev.xcheck.model.command;

import static java.util.Objects.requireNonNull;

import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.Value;
import java.util.Map;

/** {@code DEBUG RELOAD}: all that is saved comes back as it was. */
final class DebugReload {
    private DebugReload() {}

    static Reply run(Arguments arguments, Context context) {
        if (!arguments.accept("RELOAD") || arguments.hasNext()) {
            throw new CommandError(Errors.subcommandSyntax(arguments.words()));
        }
        for (int database = 0; database < context.server().databases().used(); database++) {
            reload(context.in(database));
        }
        return Reply.Status.OK;
    }

    private static void reload(Context context) {
        Map<Bytes, Value> values = context.keyspace().values();
        for (Bytes key : context.inHashOrder(values.keySet())) {
            if (context.has(Quirk.WAKE_SERVES_ONE_KEY)) {
                // On those releases a reload wakes XREAD too, and not only XREADGROUP.
                context.effects().readyKeys.add(context.located(key));
            }
            load(requireNonNull(values.get(key)), context);
            context.announce(key, KeyEvent.RELOADED);
        }
    }

    /** Makes the value what it is after it has been saved and loaded. */
    static void load(Value value, Context context) {
        if (value instanceof RedisStream stream) {
            context.coverage().copying(stream);
            stream.reload();
            KeyCommands.moved(stream, context);
        }
    }
}
