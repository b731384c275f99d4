package dev.xcheck.tools.export;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepText;
import java.util.List;

/**
 * One thing that an export does. Each format's template defines a function for each verb that it can express.
 *
 * @param arguments plain names and numbers, in the order that the verb gives
 * @param words the command or the key that follows them
 */
record Instruction(Verb verb, List<Object> arguments, List<Bytes> words) {
    /** The export's own connection, which no script can name. */
    static final int CONTROL = StepText.MAX_CLIENT + 1;

    enum Verb {
        /** A parameter and its value. */
        CONFIGURE,
        /** Sends a command without which nothing can be told. */
        DEMAND,
        /** A reply's name and a client: sends a command, and keeps the reply. */
        SEND,
        /**
         * A count and a client: sends a command so many times, with <code>{i}</code> counting from 1, and keeps no
         * reply.
         */
        REPEAT,
        /** As {@link #SEND}, but only waits until the client is blocked or answered. */
        BLOCK,
        /** A client, and TIMEOUT or ERROR. */
        UNBLOCK,
        /** A reply's name and a client: keeps the reply to a {@link #BLOCK}. */
        COLLECT,
        /** Milliseconds. */
        PAUSE,
        RESTORE,
        RESTART,
        /** Kills the server, and has a new one load the append-only file. */
        KILL,
        /** Promotes the replica, to which all that follows then goes. */
        FAILOVER,
        /** Moves the keys' slot to another node with MIGRATE, and goes on there. The keys follow. */
        MIGRATE,
        /** The same by atomic slot migration. */
        ATOMIC_MIGRATE,
        AWAIT_REWRITE,
        JOIN_REPLICA,
        /** What to listen to: events, invalidation, propagation or changes. For invalidation, a key follows. */
        LISTEN,
        /** A reply's name: stops listening, and keeps what was heard as one line. */
        HEAR,
        /** A reply's name and a database: sends a query to the replica once that has caught up. */
        ASK_REPLICA
    }

    static Instruction of(Verb verb, Object... arguments) {
        return new Instruction(verb, List.of(arguments), List.of());
    }

    Instruction with(List<Bytes> changed) {
        return new Instruction(verb, arguments, changed);
    }

    /** For {@link Verb#SEND} and {@link Verb#BLOCK}. */
    String reply() {
        return arguments.get(0).toString();
    }

    /** For {@link Verb#SEND}, {@link Verb#REPEAT}, {@link Verb#BLOCK} and {@link Verb#COLLECT}. */
    int client() {
        return (Integer) arguments.get(1);
    }

    /** For {@link Verb#REPEAT}. */
    Step.Repeat repeat() {
        return new Step.Repeat((Integer) arguments.get(0), new Step.Command(0, words));
    }

    /** Whether it sends commands on its client's connection, and waits for their replies. */
    boolean sends() {
        return verb == Verb.SEND || verb == Verb.REPEAT;
    }
}
