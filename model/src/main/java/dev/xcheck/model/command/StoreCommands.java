package dev.xcheck.model.command;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.Value;

/** Commands of other types that store their result, and so replace a stream, or delete it if the result is empty. */
final class StoreCommands {
    private StoreCommands() {}

    /** {@code BITOP OR destination source}, which copies a string. */
    static Reply bitOr(Arguments arguments, Context context) {
        if (!arguments.accept("OR")) {
            throw new CommandError(Errors.SYNTAX);
        }
        Bytes destination = arguments.next();
        Value source = context.value(arguments.next());
        arguments.expectEnd();
        if (source instanceof RedisStream) {
            throw new CommandError(Errors.WRONG_TYPE);
        }
        if (!(source instanceof Value.Text string) || string.text().length() == 0) {
            return storeNothing(destination, arguments, context);
        }
        context.put(destination, string);
        context.notify("set", destination);
        return context.propagating(arguments, Replies.integer(string.text().length()));
    }

    /** {@code SUNIONSTORE destination source [source ...]}. The model has no sets, so the union is always empty. */
    static Reply union(Arguments arguments, Context context) {
        Bytes destination = arguments.next();
        if (arguments.rest().stream().anyMatch(source -> context.value(source) != null)) {
            throw new CommandError(Errors.WRONG_TYPE);
        }
        return storeNothing(destination, arguments, context);
    }

    private static Reply storeNothing(Bytes destination, Arguments arguments, Context context) {
        if (context.notifyIf("del", destination, context.remove(destination))) {
            context.propagate(arguments.words());
        }
        return Replies.integer(0);
    }
}
