package dev.xcheck.script;

import dev.xcheck.model.reply.Bytes;
import java.util.List;

/** One thing that a script does. {@link StepText} has the spelling of each. */
public sealed interface Step {
    /** A command and the client that sends it. Most scripts have client 0 alone. */
    record Command(int client, List<Bytes> words) implements Step {
        public Command {
            if (client < 0 || words.isEmpty()) {
                throw new IllegalArgumentException("a command needs a client from 0 and at least one word");
            }
            words = List.copyOf(words);
        }

        public static Command of(String... words) {
            return new Command(0, Bytes.list(words));
        }

        public Command withWords(List<Bytes> changed) {
            return new Command(client, changed);
        }

        /** The name in upper case, with the subcommand if there is one: {@code XADD}, {@code XGROUP CREATE}. */
        public String name() {
            return Syntax.name(words);
        }
    }

    /** The server saves its data and loads it again, without stopping. */
    record Reload() implements Step {}

    /** The server saves its data, exits and is started anew. Every client loses its connection. */
    record Restart() implements Step {}

    /** The key is replaced by its own dump. Does nothing to a missing key. */
    record Restore(Bytes key) implements Step {}

    /** The replica joins here, by a full sync, instead of following from the start. */
    record JoinReplica() implements Step {}

    /** Real time passes. */
    record Wait(int millis) implements Step {}
}
