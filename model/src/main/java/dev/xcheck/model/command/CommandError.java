package dev.xcheck.model.command;

import static java.util.Objects.requireNonNull;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;

/** Ends a command with an error reply. It is routine, so it has no stack trace. */
final class CommandError extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The text has one char for each byte. */
    CommandError(String text) {
        super(text.replace('\r', ' ').replace('\n', ' '), null, false, false);
    }

    Reply reply() {
        return new Reply.Failure(new Bytes(requireNonNull(getMessage())));
    }
}
