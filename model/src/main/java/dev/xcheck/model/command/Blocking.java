package dev.xcheck.model.command;

import dev.xcheck.model.call.WokenClient;
import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.BlockedRead;
import dev.xcheck.model.state.ClientStates;
import dev.xcheck.model.state.DatabaseKey;
import java.util.LinkedHashMap;

/** Waking: after a command or transaction, each client blocked on a ready key runs its whole command again. */
public final class Blocking {
    private Blocking() {}

    public static void serveReadyKeys(ModelServer server, SideEffects effects) {
        // A read makes no key ready, so one pass is enough.
        for (DatabaseKey key : effects.readyKeys) {
            boolean holdsStream =
                    server.databases().get(key.database()).stream(key.name()).isPresent();
            new LinkedHashMap<>(server.clients().waits()).forEach((client, wait) -> {
                if (server.clients().awaits(client, key) && (holdsStream || wait.inGroup())) {
                    Context context =
                            new Context(server, effects, client, effects.choices.now(), Context.Caller.CLIENT);
                    if (context.has(Quirk.WAKE_SERVES_ONE_KEY)) {
                        SingleKeyWakeUp.serve(key.name(), wait, context).ifPresent(reply -> release(reply, context));
                    } else {
                        runAgain(wait, context);
                    }
                }
            });
        }
    }

    /** Runs one client again, if it is blocked. */
    static void retry(ModelServer server, SideEffects effects, int client) {
        BlockedRead wait = server.clients().waits().get(client);
        if (wait != null) {
            runAgain(wait, new Context(server, effects, client, effects.choices.now(), Context.Caller.CLIENT));
        }
    }

    private static void runAgain(BlockedRead wait, Context context) {
        ClientStates clients = context.clients();
        clients.unblock(context.client());
        Reply reply = Dispatch.execute(wait.words(), context);
        if (clients.isBlocked(context.client())) {
            // It has gone to the back of its queues, but keeps its first deadline.
            context.mark(Mark.BLOCK_RESUMED);
            if (!context.has(Quirk.TIMEOUT_STARTS_AGAIN)) {
                clients.block(context.client(), wait);
            }
        } else {
            release(reply, context);
        }
    }

    private static void release(Reply reply, Context context) {
        context.clients().unblock(context.client());
        context.mark(reply instanceof Reply.Failure ? Mark.BLOCK_FAILED : Mark.BLOCK_SERVED);
        context.effects().woken.add(new WokenClient(context.client(), reply));
    }
}
