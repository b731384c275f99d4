package dev.xcheck.model.command;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Transaction;
import java.util.List;

/** Refuses, queues or runs a client's command. */
final class Dispatch {
    private Dispatch() {}

    static Reply receive(List<Bytes> words, Context context) {
        Transaction transaction = context.transaction();
        Command command;
        try {
            command = admit(words.isEmpty() ? List.of(Bytes.EMPTY) : words, context);
        } catch (CommandError error) {
            transaction.doomIfOpen();
            return error.reply();
        }
        if (transaction.isOpen() && command.queues()) {
            transaction.queue(words);
            return Reply.Status.QUEUED;
        }
        return command.run(words, context);
    }

    /** Runs a command that was queued, or that blocked. */
    static Reply execute(List<Bytes> words, Context context) {
        return CommandTable.find(words, context).run(words, context);
    }

    private static Command admit(List<Bytes> words, Context context) {
        Command command = CommandTable.find(words, context);
        if (command.takes(words.size())) {
            return command;
        }
        String error = Errors.arity(command.name());
        if (command.name().equals("EXEC")) {
            context.transaction().close();
            throw new CommandError("EXECABORT Transaction discarded because of: " + error.substring("ERR ".length()));
        }
        throw new CommandError(error);
    }
}
