package dev.xcheck.planted;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses the planted bugs to try. Each takes a gate, and all of them together take most of an hour. */
final class BugSample {
    /** No divisor of the two or four ways in which the lists vary one bug, so that each way has its share. */
    private static final int ONE_IN = 3;

    private BugSample() {}

    /** Every third, or with {@code -Dplanted=all} every one. */
    static <T> Stream<T> of(Stream<T> bugs) {
        List<T> all = bugs.toList();
        int stride = "all".equals(System.getProperty("planted")) ? 1 : ONE_IN;
        return IntStream.iterate(0, index -> index < all.size(), index -> index + stride)
                .mapToObj(all::get);
    }
}
