package dev.xcheck.script;

import dev.xcheck.model.reply.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thing that a script does. {@link StepText} has the spelling of each. */
public sealed interface Step {
    /**
     * A command and the client that sends it. Most scripts have client 0 alone. It is no record only so that it can
     * keep what the syntax table says of it, which is asked a dozen times for each step.
     */
    final class Command implements Step {
        private final int client;
        private final List<Bytes> words;
        private final String name;
        private final List<Role> roles;

        public Command(int client, List<Bytes> words) {
            if (client < 0 || words.isEmpty()) {
                throw new IllegalArgumentException("a command needs a client from 0 and at least one word");
            }
            this.client = client;
            this.words = List.copyOf(words);
            this.name = CommandSpecs.name(words);
            this.roles = List.copyOf(CommandSpecs.roles(words));
        }

        public Command withWords(List<Bytes> changed) {
            return new Command(client, changed);
        }

        public int client() {
            return client;
        }

        public List<Bytes> words() {
            return words;
        }

        /** The words that have the role, in order. */
        public List<Bytes> words(Role role) {
            List<Bytes> chosen = new ArrayList<>(2);
            for (int i = 0; i < words.size(); i++) {
                if (roles.get(i) == role) {
                    chosen.add(words.get(i));
                }
            }
            return chosen;
        }

        /** The name in upper case, with the subcommand if there is one: {@code XADD}, {@code XGROUP CREATE}. */
        public String name() {
            return name;
        }

        /** One role for each word. */
        public List<Role> roles() {
            return roles;
        }

        /** Whether it could make its client wait, outside a transaction. */
        public boolean mayBlock() {
            return name.startsWith("XREAD") && words(Role.OPTION).stream().anyMatch(option -> option.is("BLOCK"));
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Command command && client == command.client && words.equals(command.words);
        }

        @Override
        public int hashCode() {
            return 31 * client + words.hashCode();
        }

        @Override
        public String toString() {
            return StepText.format(this);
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
