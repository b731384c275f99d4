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
                throw new Refusal(Errors.SYNTAX);
            }
        }
        Trim trim = options.required();

        RedisStream stream = context.stream(key);
        long removed = stream == null ? 0 : trim.apply(stream, context);
        if (removed > 0) {
            context.announce(key, KeyEvent.ENTRIES_REMOVED);
        }
        return Replies.integer(removed);
    }
}
