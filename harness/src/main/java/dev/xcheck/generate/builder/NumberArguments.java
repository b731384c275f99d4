package dev.xcheck.generate.builder;

import java.util.List;
import java.util.stream.Stream;

/** Counts and other integer arguments. */
public final class NumberArguments {
    public static final List<Long> EDGES = Stream.of(
                    List.of(0L, 0L, 1L, -1L, -2L, 128L, 256L, 65_536L),
                    List.of((1L << 31) - 1, 1L << 31, (1L << 32) - 1, 1L << 32, (1L << 32) + 1, 1L << 59),
                    List.of(Long.MAX_VALUE - 1, Long.MAX_VALUE, Long.MAX_VALUE, Long.MIN_VALUE))
            .flatMap(List::stream)
            .toList();

    private NumberArguments() {}

    /** A COUNT for a command with this many items available: mostly fewer, or about that many. */
    public static long count(Rng rng, int available) {
        return orEdge(
                rng,
                switch (rng.below(10)) {
                    case 0, 1, 2 -> 1;
                    case 3, 4 -> 2;
                    case 5, 6 -> rng.between(1, available + 1);
                    case 7, 8 -> Math.max(0, rng.around(available));
                    default -> rng.pick(List.of(0, 3, 10, 1_000));
                });
    }

    public static long orEdge(Rng rng, long usual) {
        return rng.shows(SwarmFeature.EDGE_NUMBER) ? rng.pick(EDGES) : usual;
    }
}
