package dev.xcheck.model.command;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Reply;
import java.util.List;

/** {@code EVAL script numkeys [key ...] command...}, for the one script that runs its arguments as a command. */
public final class Eval {
    public static final Bytes SCRIPT = Bytes.of("return redis.pcall(unpack(ARGV))");

    private Eval() {}

    static Reply run(Arguments arguments, Context context) {
        boolean known = arguments.next().equals(SCRIPT);
        long keys = arguments.nextInteger();
        if (!known || keys < 0 || keys >= arguments.remaining()) {
            throw new CommandError("ERR the model runs no other script than " + SCRIPT + ", on a command");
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
        return throughLua(command.run(words, context.inScript()), context.protocol());
    }

    /** Lua has one kind of nil, and keeps numbers as doubles. */
    private static Reply throughLua(Reply reply, Protocol protocol) {
        if (reply instanceof Reply.Int number) {
            return Replies.integer((long) (double) number.value());
        }
        if (reply instanceof Reply.Array) {
            return Replies.list(reply.items(), item -> throughLua(item, protocol));
        }
        return reply instanceof Reply.Nil ? protocol.nilBulk() : reply;
    }
}
