package dev.xcheck.script;

import dev.xcheck.model.call.Lua;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.script.syntax.CommandFlag;
import dev.xcheck.script.syntax.CommandSpec;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import dev.xcheck.script.syntax.TimeRole;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One thing that a script does. {@link StepText} has the spelling of each. */
public sealed interface Step {

    /** What reports call it: a command's name, or the first word of another step, such as {@code !restart}. */
    default String name() {
        String text = StepText.format(this);
        return this instanceof Reload ? text : text.split(" ", 2)[0];
    }

    /** The keys that it names, in order. */
    default List<Bytes> keys() {
        return List.of();
    }

    /** How many steps it stands for. */
    default int times() {
        return 1;
    }

    /** Whether it goes through the keys, and wakes their readers, in the order of the server's hash table. */
    default boolean followsHashOrder() {
        return this instanceof Reload || name().equals("SWAPDB");
    }

    /** The way in which it copies the data, if it does. */
    default Optional<RoundTrip> roundTrip() {
        if (this instanceof Reload || this instanceof Restart) {
            return Optional.of(RoundTrip.RELOAD);
        } else if (this instanceof Restore) {
            return Optional.of(RoundTrip.RESTORE);
        } else if (this instanceof Kill) {
            return Optional.of(RoundTrip.KILL);
        }
        return this instanceof Failover ? Optional.of(RoundTrip.FAILOVER) : Optional.empty();
    }

    /**
     * A command and the client that sends it. Most scripts have client 0 alone. It is a class and not a record so that
     * it can cache its name, roles and keys, which are read a dozen times for each step.
     */
    final class Command implements Step {
        private static final long HOUR = 3_600_000;
        private static final long FIRST_LIKELY_DATE = 1L << 33;
        private static final long LAST_LIKELY_DATE = 1L << 45;

        private final int client;
        private final List<Bytes> words;
        private final String name;
        private final CommandSpec spec;
        private final List<Role> roles;
        private final List<Bytes> keys;

        private final Optional<Lua> lua;

        public Command(int client, List<Bytes> words) {
            this(client, words, Optional.empty());
        }

        /** @param lua the script or the function that it runs inside */
        public Command(int client, List<Bytes> words, Optional<Lua> lua) {
            this.lua = lua;
            if (client < 0 || words.isEmpty()) {
                throw new IllegalArgumentException("a command needs a client from 0 and at least one word");
            }
            this.client = client;
            this.words = List.copyOf(words);
            this.name = CommandSpecs.name(words);
            this.spec = CommandSpecs.of(name);
            this.roles = List.copyOf(spec.syntax().rolesOf(words));
            this.keys = List.copyOf(words(Role.KEY));
        }

        /** A command of client 0, from parts as {@link Bytes#list} takes them. */
        public static Command of(Object... parts) {
            return new Command(0, Bytes.list(parts));
        }

        public Command withWords(List<Bytes> changed) {
            return new Command(client, changed, lua);
        }

        public Command inside(Lua caller) {
            return new Command(client, words, Optional.of(caller));
        }

        public Command unscripted() {
            return new Command(client, words);
        }

        public Optional<Lua> lua() {
            return lua;
        }

        public boolean isScripted() {
            return lua.isPresent();
        }

        /** What goes to the server: its words, or the EVAL or FCALL that runs them. */
        public List<Bytes> sent() {
            return lua.isPresent() ? lua.get().call(words, keys()) : words;
        }

        /**
         * Whether it has one right reply from there. Servers word their refusals of other calls in ways of their own,
         * and Lua gives the fields of a RESP3 map in the order of its hash table.
         */
        public boolean canRunInside(Lua caller) {
            int arity = spec.arity();
            boolean givesFields = name.startsWith("XINFO") || (name.startsWith("XREAD") && keys().size() > 1);
            return CommandSpecs.names().contains(name)
                    && !(givesFields && caller.protocol() == Protocol.RESP3)
                    && (name.startsWith("X") || (!keys().isEmpty() && !name.equals("WATCH")))
                    && (arity < 0 ? words.size() >= -arity : words.size() == arity);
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
        @Override
        public String name() {
            return name;
        }

        public CommandSpec spec() {
            return spec;
        }

        public boolean is(CommandFlag flag) {
            return spec.is(flag);
        }

        /** Whether it has this keyword as an option, and not merely as a name or a value. */
        public boolean has(String option) {
            return words(Role.OPTION).stream().anyMatch(word -> word.is(option));
        }

        @Override
        public List<Bytes> keys() {
            return keys;
        }

        /** Its words, less these options and their arguments. */
        public List<Bytes> without(String... options) {
            List<Bytes> left = new ArrayList<>();
            for (int at = 0; at < words.size(); at++) {
                if (roles.get(at) == Role.OPTION
                        && List.of(options).contains(words.get(at).keyword())) {
                    at += spec.arguments(words.get(at).keyword());
                } else {
                    left.add(words.get(at));
                }
            }
            return left;
        }

        /** Whether it is in the table, and lacks arguments or has a word out of place. */
        public boolean isMalformed() {
            return CommandSpecs.names().contains(name) && (spec.syntax().isShort(roles) || roles.contains(Role.STRAY));
        }

        /** One role for each word. */
        public List<Role> roles() {
            return roles;
        }

        /** Each number that follows the word, whether or not a server would take that for a keyword there. */
        public LongStream numbersAfter(String word) {
            return IntStream.range(1, words.size())
                    .filter(i -> words.get(i - 1).is(word))
                    .boxed()
                    .flatMapToLong(i -> words.get(i).integer().stream());
        }

        /** The numbers in it that stand where a time of this kind belongs. */
        public LongStream times(TimeRole kind) {
            if (!spec.syntax().times().containsValue(kind)) {
                return LongStream.empty();
            }
            return IntStream.range(0, words.size())
                    .filter(i -> spec.timeAt(words, i).equals(Optional.of(kind)))
                    .boxed()
                    .flatMapToLong(i -> words.get(i).integer().stream());
        }

        /** Whether it sets a deadline that may pass while a script runs: within the hour, or at a date of this age. */
        public boolean setsNearDeadline() {
            return is(CommandFlag.SETS_DEADLINE)
                    && words(Role.NUMBER).stream()
                            .flatMapToLong(word -> word.integer().stream())
                            .mapToDouble(time -> name.startsWith("P") ? time : 1000.0 * time)
                            .anyMatch(millis -> name.endsWith("AT")
                                    ? millis > FIRST_LIKELY_DATE && millis < LAST_LIKELY_DATE
                                    : millis > 0 && millis < HOUR);
        }

        public boolean usesDatabases() {
            return is(CommandFlag.OF_DATABASES) || (name.equals("COPY") && has("DB"));
        }

        /** Whether it could make its client wait, outside a transaction. */
        public boolean mayBlock() {
            return lua.isEmpty() && spec.syntax().times().containsValue(TimeRole.TIMEOUT) && has("BLOCK");
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Command command
                    && client == command.client
                    && lua.equals(command.lua)
                    && words.equals(command.words);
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

    /**
     * A command so many times in a row. This is how such a run is written, shown and shrunk. A script that is run or
     * checked holds the single commands instead; {@link Repeats} converts.
     */
    record Repeat(int times, Command command) implements Step {
        /** In any word of the command, this stands for the number of the call, from 1. */
        public static final String COUNTER = "{i}";

        public Command call(int number) {
            return command.withWords(command.words().stream()
                    .map(word -> new Bytes(word.chars().replace(COUNTER, Integer.toString(number))))
                    .toList());
        }

        public Stream<Command> calls() {
            return IntStream.rangeClosed(1, times).mapToObj(this::call);
        }

        @Override
        public List<Bytes> keys() {
            return command.keys();
        }
    }

    /** The server saves its data and loads it again, without stopping. */
    record Reload() implements Step {}

    /** A new server process goes on with a copy of the data. Every client loses its connection. */
    sealed interface Takeover extends Step {}

    /** The server saves its data, exits and is started anew. */
    record Restart() implements Takeover {}

    /** The server, which has run with {@code appendfsync always}, is killed. A new one loads its append-only file. */
    record Kill() implements Takeover {}

    /** The replica catches up and is promoted, and the primary ends. */
    record Failover() implements Takeover {}

    /** The key is replaced by its own dump. Does nothing to a missing key. */
    record Restore(Bytes key) implements Step {
        @Override
        public List<Bytes> keys() {
            return List.of(key);
        }
    }

    /** The replica joins here, by a full sync, instead of following from the start. */
    record JoinReplica() implements Step {}

    /** Real time passes. */
    record Wait(int millis) implements Step {}
}
