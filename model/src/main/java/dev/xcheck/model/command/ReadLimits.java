package dev.xcheck.model.command;

import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.profile.UnconfirmedRule;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * {@code [COUNT count] [MAXCOUNT count] [MAXSIZE bytes]}: the most entries of each stream, and the most entries and
 * bytes of the whole reply. A count of 0 is no limit, and neither is {@link Replies#ALL} for the others.
 */
record ReadLimits(long count, long maxCount, long maxSize) {
    static final ReadLimits NONE = new ReadLimits(0, Replies.ALL, Replies.ALL);

    /** These limits with the option that comes next; null if that is none of them. */
    @Nullable
    ReadLimits accept(Arguments arguments, Context context) {
        if (arguments.accept("COUNT", 1)) {
            return new ReadLimits(Math.max(0, arguments.nextInteger()), maxCount, maxSize);
        } else if (context.has(Feature.READ_LIMITS) && arguments.accept("MAXCOUNT", 1)) {
            context.assumeIf(UnconfirmedRule.READ_LIMIT_ORDER, maxCount != Replies.ALL || maxSize != Replies.ALL);
            return new ReadLimits(count, positive("MAXCOUNT", arguments, context), maxSize);
        } else if (context.has(Feature.READ_LIMITS) && arguments.accept("MAXSIZE", 1)) {
            context.assumeIf(UnconfirmedRule.READ_LIMIT_ORDER, maxSize != Replies.ALL);
            return new ReadLimits(count, maxCount, positive("MAXSIZE", arguments, context));
        }
        return null;
    }

    private static long positive(String option, Arguments arguments, Context context) {
        context.assumeIf(
                UnconfirmedRule.READ_LIMIT_ERRORS, arguments.peek().integer().isEmpty());
        long value = arguments.nextInteger();
        if (value <= 0) {
            throw new CommandError("ERR " + option + " must be a positive integer");
        }
        return value;
    }

    boolean areInConflict() {
        return maxCount < count;
    }

    /** Refuses a MAXCOUNT below COUNT, which takes precedence over any error in looking up the keys. */
    <T> T lookUp(Supplier<T> keys, Context context) {
        if (!areInConflict()) {
            return keys.get();
        }
        try {
            T unused = keys.get();
        } catch (CommandError second) {
            context.assumeIf(UnconfirmedRule.READ_LIMIT_ERRORS, true);
        }
        throw new CommandError("ERR MAXCOUNT must be greater than or equal to COUNT");
    }
}
