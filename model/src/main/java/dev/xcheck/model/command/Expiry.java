package dev.xcheck.model.command;

import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.DatabaseKey;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.Set;

/** EXPIRE and its kin, and the removal of keys whose time is up. */
final class Expiry {
    private static final int MILLIS_A_SECOND = 1_000;

    /** How a command counts time. */
    enum Unit {
        SECONDS(MILLIS_A_SECOND, true),
        MILLIS(1, true),
        UNIX_SECONDS(MILLIS_A_SECOND, false),
        UNIX_MILLIS(1, false);

        private final int millis;
        private final boolean fromNow;

        Unit(int millis, boolean fromNow) {
            this.millis = millis;
            this.fromNow = fromNow;
        }

        /** {@code EXPIRE key time [NX|XX|GT|LT]} */
        Reply set(Arguments arguments, Context context) {
            Bytes key = arguments.next();
            Bytes time = arguments.next();
            Set<Condition> conditions = Condition.parse(arguments);
            long deadline = toDeadline(time, arguments.words().get(0), context);
            OptionalLong current = context.keyspace().deadline(key);
            if (context.value(key) == null
                    || !conditions.stream().allMatch(condition -> condition.holds(current, deadline))) {
                return Replies.flag(false);
            }
            if (deadline <= context.now() && !context.isReplaying()) {
                remove(key, context.has(Quirk.PAST_DEADLINE_EXPIRES) ? "expired" : "del", context);
            } else {
                context.keyspace().setDeadline(key, OptionalLong.of(deadline));
                context.announce(key, KeyEvent.DEADLINE_CHANGED);
                context.notify("expire", key);
                context.propagate(Bytes.list("PEXPIREAT", key, deadline));
            }
            return Replies.flag(true);
        }

        private long toDeadline(Bytes time, Bytes command, Context context) {
            try {
                return Math.addExact(
                        Math.multiplyExact(
                                time.integer().orElseThrow(() -> new CommandError(Errors.NOT_INTEGER)), millis),
                        fromNow ? context.now() : 0);
            } catch (ArithmeticException overflow) {
                throw new CommandError(
                        "ERR invalid expire time in '" + command.keyword().toLowerCase(Locale.ROOT) + "' command");
            }
        }

        /** {@code TTL key}. Seconds are rounded to the nearest. */
        Reply get(Arguments arguments, Context context) {
            Bytes key = arguments.next();
            OptionalLong deadline = context.keyspace().deadline(key);
            if (deadline.isEmpty()) {
                return Replies.integer(context.value(key) == null ? -2 : -1);
            }
            long time = Math.max(0, deadline.getAsLong() - (fromNow ? context.now() : 0));
            return Replies.integer(time / millis + (2 * (time % millis) >= millis ? 1 : 0));
        }
    }

    private enum Condition {
        NX,
        XX,
        GT,
        LT;

        static Set<Condition> parse(Arguments arguments) {
            Set<Condition> conditions = EnumSet.noneOf(Condition.class);
            while (arguments.hasNext()) {
                Condition condition = arguments.accept(Condition.class);
                if (condition == null) {
                    throw new CommandError(
                            "ERR Unsupported option " + arguments.peek().beforeNul());
                }
                conditions.add(condition);
            }
            if (conditions.contains(NX) && conditions.size() > 1) {
                throw new CommandError("ERR NX and XX, GT or LT options at the same time are not compatible");
            }
            if (conditions.containsAll(Set.of(GT, LT))) {
                throw new CommandError("ERR GT and LT options at the same time are not compatible");
            }
            return conditions;
        }

        /** A key without a deadline lives longer than any with one. */
        boolean holds(OptionalLong current, long wanted) {
            return switch (this) {
                case NX -> current.isEmpty();
                case XX -> current.isPresent();
                case GT -> current.isPresent() && wanted > current.getAsLong();
                case LT -> current.isEmpty() || wanted < current.getAsLong();
            };
        }
    }

    private Expiry() {}

    /** {@code PERSIST key} */
    static Reply persist(Arguments arguments, Context context) {
        Bytes key = arguments.next();
        boolean had = context.keyspace().deadline(key).isPresent();
        if (context.notifyIf("persist", key, had)) {
            context.keyspace().setDeadline(key, OptionalLong.empty());
            context.announce(key, KeyEvent.DEADLINE_CHANGED);
        }
        return context.propagating(arguments, Replies.flag(had));
    }

    static void expire(List<DatabaseKey> keys, Context context) {
        keys.forEach(key -> remove(key.name(), "expired", context.in(key.database())));
    }

    private static void remove(Bytes key, String event, Context context) {
        context.remove(key);
        context.notify(event, key);
        context.propagate(Bytes.list("DEL", key));
    }
}
