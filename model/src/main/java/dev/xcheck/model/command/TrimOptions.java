package dev.xcheck.model.command;

import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.DeletePolicy;
import dev.xcheck.model.state.NodeLimits;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * {@code [MAXLEN|MINID [=|~] threshold] [LIMIT count] [KEEPREF|DELREF|ACKED]}, in any order, as XADD and XTRIM take
 * them.
 */
final class TrimOptions {
    private static final long DEFAULT_LIMIT_IN_NODES = 100;
    private static final long LARGEST_DEFAULT_LIMIT = 1_000_000;

    private final Context context;
    private @Nullable TrimThreshold threshold;
    private boolean approximate;
    private OptionalLong limit = OptionalLong.empty();
    private @Nullable DeletePolicy policy;

    TrimOptions(Context context) {
        this.context = context;
    }

    /** Reads one option, if one comes next. */
    boolean accept(Arguments arguments) {
        if (arguments.accept("MAXLEN", 1)) {
            readExactness(arguments);
            threshold = new TrimThreshold.MaxLen(notNegative(arguments, "MAXLEN"));
        } else if (arguments.accept("MINID", 1)) {
            readExactness(arguments);
            threshold = new TrimThreshold.MinId(IdArguments.strict(arguments.next()));
        } else if (arguments.accept("LIMIT", 1)) {
            limit = OptionalLong.of(notNegative(arguments, "LIMIT"));
        } else if (policy == null && context.has(Feature.TRIM_POLICIES)) {
            policy = arguments.accept(DeletePolicy.class);
            return policy != null;
        } else {
            return false;
        }
        return true;
    }

    /** The trim of a command that is nothing without one. */
    Trim required() {
        refuseLimitWithoutThreshold();
        if (threshold == null) {
            throw new CommandError("ERR syntax error, XTRIM must be called with a trimming strategy");
        }
        return optional().orElseThrow();
    }

    Optional<Trim> optional() {
        refuseLimitWithoutThreshold();
        if (limit.isPresent() && !approximate && !context.isReplaying()) {
            throw new CommandError("ERR syntax error, LIMIT cannot be used without the special ~ option");
        }
        return threshold == null
                ? Optional.empty()
                : Optional.of(new Trim(
                        threshold,
                        approximate,
                        effectiveLimit(),
                        limit.isPresent() ? Bytes.list("LIMIT", limit.getAsLong()) : List.of(),
                        policy == null ? DeletePolicy.KEEPREF : policy));
    }

    private void refuseLimitWithoutThreshold() {
        if (threshold == null && limit.orElse(0) > 0) {
            throw new CommandError("ERR syntax error, LIMIT cannot be used without specifying a trimming strategy");
        }
    }

    private long effectiveLimit() {
        long entries = approximate ? limit.orElse(defaultLimit()) : 0;
        return entries == 0 ? Long.MAX_VALUE : entries;
    }

    private long defaultLimit() {
        long setting = context.keyspace().limits().maxEntries();
        long nodeEntries = setting == 0 ? NodeLimits.DEFAULT.maxEntries() : setting;
        return DEFAULT_LIMIT_IN_NODES * Math.min(nodeEntries, LARGEST_DEFAULT_LIMIT / DEFAULT_LIMIT_IN_NODES);
    }

    private void readExactness(Arguments arguments) {
        if (threshold != null) {
            throw new CommandError("ERR syntax error, MAXLEN and MINID options at the same time are not compatible");
        }
        approximate = !arguments.accept("=", 1) && arguments.accept("~", 1);
    }

    private static long notNegative(Arguments arguments, String option) {
        long value = arguments.nextInteger();
        if (value < 0) {
            throw new CommandError("ERR The " + option + " argument must be >= 0.");
        }
        return value;
    }
}
