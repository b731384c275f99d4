package dev.xcheck.model.command;

import dev.xcheck.model.call.WokenClient;
import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;

/** {@code CLIENT UNBLOCK client [TIMEOUT|ERROR]}, where the client is given by its number in the model. */
final class ClientUnblock {
    private static final Reply UNBLOCKED = new Reply.Failure(Bytes.of("UNBLOCKED client unblocked via CLIENT UNBLOCK"));

    private ClientUnblock() {}

    static Reply run(Arguments arguments, Context context) {
        Bytes clientWord = arguments.next();
        if (arguments.remaining() > 1) {
            if (!context.has(Quirk.UNBLOCK_IGNORES_SURPLUS)) {
                throw new CommandError(Errors.subcommandSyntax(arguments.words()));
            }
            arguments.rest();
        }
        boolean withError = arguments.accept("ERROR");
        if (arguments.hasNext() && !arguments.accept("TIMEOUT")) {
            throw new CommandError("ERR CLIENT UNBLOCK reason should be TIMEOUT or ERROR");
        }
        long client = clientWord.integer().orElseThrow(() -> new CommandError(Errors.NOT_INTEGER));

        boolean wasBlocked = client == (int) client && context.clients().unblock((int) client);
        if (wasBlocked) {
            context.mark(withError ? Mark.BLOCK_INTERRUPTED : Mark.BLOCK_TIMED_OUT);
            context.effects()
                    .woken
                    .add(new WokenClient(
                            (int) client,
                            withError ? UNBLOCKED : context.protocol().nilArray()));
        }
        return Replies.flag(wasBlocked);
    }
}
