package dev.xcheck.model.command;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.RedisStream;

/** {@code XTRIM key MAXLEN|MINID [=|~] threshold [LIMIT count] [KEEPREF|DELREF|ACKED]} */
final class XTrim {
    private XTrim() {}

    static Reply run(Arguments arguments, Context context) {
        Bytes key = arguments.next();
        TrimOptions options = new TrimOptions(context);
        while (arguments.hasNext()) {
            if (!options.accept(arguments)) {
                throw new CommandError(Errors.SYNTAX);
            }
        }
        Trim trim = options.required();

        RedisStream stream = context.stream(key);
        if (stream == null) {
            return Replies.integer(0);
        }
        Trim.Result result = trim.apply(stream, context);
        if (result.removed() > 0) {
            context.announce(key, KeyEvent.ENTRIES_REMOVED);
            context.notify("xtrim", key);
        }
        if (result.changed()) {
            context.propagate(Bytes.list("XTRIM", key, result.options()));
        }
        return Replies.integer(result.removed());
    }
}
