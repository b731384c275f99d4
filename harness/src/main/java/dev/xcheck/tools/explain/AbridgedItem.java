package dev.xcheck.tools.explain;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An item of a list that may be too long to draw, or a gap that stands for {@code skipped} of them. */
record AbridgedItem<T>(@Nullable T item, long skipped) {
    /** At most so many items: those that the step touched come first, and then those nearest to either end. */
    static <S, T> List<AbridgedItem<T>> some(List<S> all, int most, Predicate<S> touched, Function<S, T> view) {
        BitSet chosen = new BitSet();
        if (all.size() > most) {
            choose(
                    IntStream.range(0, all.size())
                            .filter(i -> touched.test(all.get(i)))
                            .toArray(),
                    most * 3 / 4,
                    chosen);
        }
        choose(IntStream.range(0, all.size()).toArray(), most, chosen);
        List<AbridgedItem<T>> shown = new ArrayList<>();
        int next = 0;
        for (int index : chosen.stream().toArray()) {
            addGap(shown, index - next);
            shown.add(new AbridgedItem<>(view.apply(all.get(index)), 0));
            next = index + 1;
        }
        addGap(shown, all.size() - next);
        return shown;
    }

    private static void choose(int[] indexes, int most, BitSet chosen) {
        for (int i = 0; i < indexes.length && chosen.cardinality() < most; i++) {
            chosen.set(indexes[i % 2 == 0 ? i / 2 : indexes.length - 1 - i / 2]);
        }
    }

    private static <T> void addGap(List<AbridgedItem<T>> shown, int skipped) {
        if (skipped > 0) {
            shown.add(new AbridgedItem<>(null, skipped));
        }
    }
}
