package dev.xcheck.model.command;

import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Transaction;
import java.util.List;

/** The commands that queue others, and then run them as one unit. */
final class TransactionCommands {
    private TransactionCommands() {}

    /** {@code MULTI} */
    static Reply multi(Arguments arguments, Context context) {
        refuseInTransaction("multi", "ERR MULTI calls can not be nested", context);
        context.transaction().open();
        return Reply.Status.OK;
    }

    /** {@code EXEC} */
    static Reply exec(Arguments arguments, Context context) {
        Transaction transaction = openTransaction("EXEC", context);
        boolean doomed = transaction.isDoomed();
        boolean tripped = transaction.isTripped();
        transaction.assumed().forEach(rule -> context.assumeIf(rule, !doomed));
        List<List<Bytes>> queued = transaction.close();
        if (doomed) {
            context.mark(Mark.EXEC_ABORTED);
            throw new CommandError("EXECABORT Transaction discarded because of previous errors.");
        }
        if (tripped) {
            context.mark(Mark.EXEC_WATCH_TRIPPED);
            return context.protocol().nilArray();
        }
        return Replies.list(queued, words -> Dispatch.execute(words, context.queued()));
    }

    /** {@code DISCARD} */
    static Reply discard(Arguments arguments, Context context) {
        openTransaction("DISCARD", context).close();
        return Reply.Status.OK;
    }

    /** {@code WATCH key [key ...]} */
    static Reply watch(Arguments arguments, Context context) {
        refuseInTransaction("watch", "ERR WATCH inside MULTI is not allowed", context);
        arguments.rest().forEach(key -> context.transaction().watch(context.located(key)));
        return Reply.Status.OK;
    }

    /** {@code UNWATCH} */
    static Reply unwatch(Arguments arguments, Context context) {
        context.transaction().unwatch();
        return Reply.Status.OK;
    }

    private static void refuseInTransaction(String command, String error, Context context) {
        if (!context.transaction().isOpen()) {
            return;
        }
        if (context.has(Quirk.NESTING_ABORTS)) {
            context.transaction().doomIfOpen();
            throw new CommandError("ERR Command '" + command + "' not allowed inside a transaction");
        }
        throw new CommandError(error);
    }

    private static Transaction openTransaction(String command, Context context) {
        if (!context.transaction().isOpen()) {
            throw new CommandError("ERR " + command + " without MULTI");
        }
        return context.transaction();
    }
}
