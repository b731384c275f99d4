package dev.xcheck.generate.values;

import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.builder.SwarmFeature;
import dev.xcheck.generate.builder.TimeArguments;
import dev.xcheck.model.state.StreamId;
import java.util.List;

/** IDs beyond a stream's last one. */
public final class NewIds {
    /** Distances at which an ID branches the radix tree at another byte. */
    private static final List<Long> LEAPS =
            List.of(2L, 10L, 128L, 255L, 256L, 256L, 65_536L, 1L << 24, 1L << 31, 1L << 32, 1L << 40);

    private static final List<Long> FULL_SEQS =
            List.of(Long.MAX_VALUE, Long.MIN_VALUE, StreamId.FULL - 1, StreamId.FULL);

    private static final List<Long> FUTURES = List.of(
            TimeArguments.FUTURE,
            TimeArguments.FUTURE,
            TimeArguments.FUTURE,
            TimeArguments.FUTURE,
            Long.MAX_VALUE - 2,
            StreamId.FULL - 20);

    private NewIds() {}

    /** The ID argument of an XADD. */
    public static Object forAdd(ScriptBuilder builder) {
        Rng rng = builder.rng();
        if (rng.shows(SwarmFeature.STALE_ID)) {
            StreamId stale = rng.percent(40) ? builder.stream().lastId() : ExistingIds.any(builder);
            return rng.percent(30) ? openEnded(stale) : stale;
        }
        if ((builder.clientMode().isLive()
                        || TimeArguments.isFuture(builder.stream().lastId()))
                && rng.percent(55)) {
            return "*";
        }
        StreamId id = next(builder);
        if (rng.shows(SwarmFeature.PARTIAL_ID)) {
            return id.seq() == 0 && rng.percent(40) ? Long.toUnsignedString(id.ms()) : openEnded(id);
        }
        return id;
    }

    public static StreamId next(ScriptBuilder builder) {
        Rng rng = builder.rng();
        StreamId last = builder.stream().lastId();
        if (rng.has(SwarmFeature.FUTURE_IDS) && !TimeArguments.isFuture(last) && rng.percent(70)) {
            return future(rng);
        }
        StreamId id = rng.shows(SwarmFeature.ID_LEAP)
                ? leap(builder, last)
                : rng.shows(SwarmFeature.SAME_MILLISECOND) ? last.next().orElse(last) : new StreamId(last.ms() + 1, 0);
        return id.isAbove(last) ? id : last.next().orElse(last);
    }

    public static StreamId future(Rng rng) {
        return new StreamId(rng.pick(FUTURES), 0);
    }

    private static StreamId leap(ScriptBuilder builder, StreamId last) {
        Rng rng = builder.rng();
        return switch (rng.below(10)) {
            case 0, 1, 2 -> new StreamId(last.ms() + rng.pick(LEAPS), 0);
            case 3, 4 -> new StreamId(last.ms(), last.seq() + rng.pick(LEAPS));
            case 5 -> new StreamId(last.ms() + 1, rng.pick(LEAPS));
            case 6, 7 -> SizeBoundaries.atDelta(builder);
            default -> new StreamId(rng.percent(6) ? StreamId.FULL : last.ms(), rng.pick(FULL_SEQS));
        };
    }

    private static String openEnded(StreamId id) {
        return Long.toUnsignedString(id.ms()) + "-*";
    }
}
