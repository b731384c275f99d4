package dev.xcheck.target.resp;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.syntax.CommandSpecs;
import java.util.List;
import java.util.Optional;

/** A script cannot go on. The message is what xcheck saw, in words that are the same whenever the fault recurs. */
public final class ServerFaultException extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int MAX_QUOTED_CHARS = 160;

    public enum Kind {
        /** Nothing listens, or the server is still loading. */
        NO_CONNECTION,
        /** The connection ended, perhaps because the server did. */
        LOST,
        /** The time limit ran out. */
        SILENT,
        /** The time limit ran out with a reader neither answered nor listed as blocked. */
        NEVER_BLOCKED,
        /** A reply was missing, surplus or malformed. */
        OUT_OF_STEP,
        /** The server answered, but not in a way that lets the run go on. */
        WRONG;

        public boolean isDisconnection() {
            return this == NO_CONNECTION || this == LOST;
        }

        public boolean isTimeout() {
            return this == SILENT || this == NEVER_BLOCKED;
        }
    }

    private final Kind kind;
    private transient Optional<Reply.Failure> refusal = Optional.empty();
    private transient Optional<String> awaited = Optional.empty();

    public ServerFaultException(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    ServerFaultException(Kind kind, String message, Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    public static ServerFaultException wrong(String message) {
        return new ServerFaultException(Kind.WRONG, message);
    }

    public static ServerFaultException outOfStep(String message) {
        return new ServerFaultException(Kind.OUT_OF_STEP, message);
    }

    public static ServerFaultException noConnection() {
        return new ServerFaultException(Kind.NO_CONNECTION, "accepts no connection");
    }

    /** The reply to one of xcheck's own commands, unless it is an error. */
    public static Reply unlessRefused(String command, Reply reply) {
        if (reply instanceof Reply.Failure failure) {
            ServerFaultException refused = wrong("refused " + command + ": " + quote(failure));
            refused.refusal = Optional.of(failure);
            throw refused;
        }
        return reply;
    }

    public static String quote(Reply.Failure failure) {
        String error = Quoting.escape(failure.text().chars());
        return error.substring(0, Math.min(error.length(), MAX_QUOTED_CHARS));
    }

    /** The error with which the server answered one of xcheck's own commands, if that is what happened. */
    public Optional<Reply.Failure> refusal() {
        return refusal;
    }

    /** Notes the command whose reply was awaited. Its arguments are left out, since they may hold a password. */
    ServerFaultException awaiting(List<Bytes> command) {
        awaited = Optional.of(Quoting.escape(CommandSpecs.name(command)));
        return this;
    }

    /** The observation, with the command that went unanswered. */
    public String account() {
        return observation()
                + awaited.map(command -> " instead of answering " + command).orElse("");
    }

    public Kind kind() {
        return kind;
    }

    public String observation() {
        return String.valueOf(getMessage());
    }
}
