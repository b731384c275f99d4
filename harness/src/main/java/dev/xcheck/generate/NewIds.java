package dev.xcheck.generate;

import dev.xcheck.model.state.StreamId;
import java.util.List;

/** IDs beyond a stream's last one. */
final class NewIds {
    /** Distances at which an ID forks the tree of nodes at another byte. */
    private static final List<Long> LEAPS =
            List.of(2L, 10L, 128L, 255L, 256L, 256L, 65_536L, 1L << 24, 1L << 31, 1L << 32, 1L << 40);

    private static final List<Long> FULL_SEQS =
            List.of(Long.MAX_VALUE, Long.MIN_VALUE, StreamId.FULL - 1, StreamId.FULL);

    private static final List<Long> FUTURES =
            List.of(Times.FUTURE, Times.FUTURE, Times.FUTURE, Times.FUTURE, Long.MAX_VALUE - 2, StreamId.FULL - 20);

    private NewIds() {}

    /** The ID argument of an XADD. */
    static Object forAdd(Scene scene) {
        Dice dice = scene.dice();
        if (dice.shows(Trait.STALE_ID)) {
            StreamId stale = dice.percent(40) ? scene.stream().lastId() : Ids.any(scene);
            return dice.percent(30) ? openEnded(stale) : stale;
        }
        if ((scene.staging().isLive() || Times.isFuture(scene.stream().lastId())) && dice.percent(55)) {
            return "*";
        }
        StreamId id = next(scene);
        if (dice.shows(Trait.PARTIAL_ID)) {
            return id.seq() == 0 && dice.percent(40) ? Long.toUnsignedString(id.ms()) : openEnded(id);
        }
        return id;
    }

    static StreamId next(Scene scene) {
        Dice dice = scene.dice();
        StreamId last = scene.stream().lastId();
        if (dice.has(Trait.FUTURE_IDS) && !Times.isFuture(last) && dice.percent(70)) {
            return future(dice);
        }
        StreamId id = dice.shows(Trait.ID_LEAP)
                ? leap(scene, last)
                : dice.shows(Trait.SAME_MILLISECOND) ? last.next().orElse(last) : new StreamId(last.ms() + 1, 0);
        return id.isAbove(last) ? id : last.next().orElse(last);
    }

    static StreamId future(Dice dice) {
        return new StreamId(dice.pick(FUTURES), 0);
    }

    private static StreamId leap(Scene scene, StreamId last) {
        Dice dice = scene.dice();
        return switch (dice.below(10)) {
            case 0, 1, 2 -> new StreamId(last.ms() + dice.pick(LEAPS), 0);
            case 3, 4 -> new StreamId(last.ms(), last.seq() + dice.pick(LEAPS));
            case 5 -> new StreamId(last.ms() + 1, dice.pick(LEAPS));
            case 6, 7 -> Sizes.atDelta(scene);
            default -> new StreamId(dice.percent(6) ? StreamId.FULL : last.ms(), dice.pick(FULL_SEQS));
        };
    }

    private static String openEnded(StreamId id) {
        return Long.toUnsignedString(id.ms()) + "-*";
    }
}
