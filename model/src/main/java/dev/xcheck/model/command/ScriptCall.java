package dev.xcheck.model.command;

import dev.xcheck.model.call.Lua;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Reply;
import java.util.List;
import java.util.Optional;

/** {@code EVAL script numkeys [key ...] command...} and FCALL, for each {@link Lua}. */
final class ScriptCall {
    private ScriptCall() {}

    static Reply run(Arguments arguments, Context context) {
        Optional<Lua> lua = Lua.calledBy(arguments.words());
        arguments.next();
        long keys = arguments.nextInteger();
        if (lua.isEmpty() || keys < 0 || keys >= arguments.remaining()) {
            throw new CommandError("ERR the model runs only its own scripts and functions, on a command");
        }
        arguments.next((int) keys);
        List<Bytes> words = arguments.rest();
        if (!context.server().profile().knows(words.get(0).keyword())) {
            throw new CommandError("ERR Unknown Redis command called from script");
        }
        Command command = CommandTable.find(words, context);
        if (!command.takes(words.size())) {
            throw new CommandError("ERR Wrong number of args calling Redis command from script");
        }
        return throughLua(command.run(words, context.inScript(lua.get().protocol())), context.protocol());
    }

    /** Lua keeps numbers as doubles. RESP2's nils become its false, but RESP3's becomes its nil, which ends a list. */
    private static Reply throughLua(Reply reply, Protocol protocol) {
        if (reply instanceof Reply.Int number) {
            return Replies.integer((long) (double) number.value());
        }
        if (!(reply instanceof Reply.Array || reply instanceof Reply.Pairs)) {
            return reply instanceof Reply.Nil ? protocol.nilBulk() : reply;
        }
        List<Reply> items = reply.items().stream()
                .takeWhile(item -> item != Reply.Nil.RESP3)
                .map(item -> throughLua(item, protocol))
                .toList();
        return reply instanceof Reply.Pairs && protocol == Protocol.RESP3
                ? new Reply.Pairs(items)
                : new Reply.Array(items);
    }
}
