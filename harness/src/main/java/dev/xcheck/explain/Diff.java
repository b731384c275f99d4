package dev.xcheck.explain;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a sorted map held under one key before a step and after it. At least one of the two is there. */
record Diff<K, V>(K key, @Nullable V before, @Nullable V after) {
    static <K extends Comparable<K>, V> List<Diff<K, V>> of(NavigableMap<K, V> before, NavigableMap<K, V> after) {
        List<Diff<K, V>> all = new ArrayList<>();
        List<Map.Entry<K, V>> old = new ArrayList<>(before.entrySet());
        int next = 0;
        for (Map.Entry<K, V> now : after.entrySet()) {
            V was = null;
            for (; next < old.size() && old.get(next).getKey().compareTo(now.getKey()) <= 0; next++) {
                if (old.get(next).getKey().equals(now.getKey())) {
                    was = old.get(next).getValue();
                } else {
                    all.add(removed(old.get(next)));
                }
            }
            all.add(new Diff<>(now.getKey(), was, now.getValue()));
        }
        old.subList(next, old.size()).forEach(gone -> all.add(removed(gone)));
        return all;
    }

    private static <K, V> Diff<K, V> removed(Map.Entry<K, V> gone) {
        return new Diff<>(gone.getKey(), gone.getValue(), null);
    }

    /** The same for a map inside the value. */
    <J extends Comparable<J>, W> List<Diff<J, W>> within(Function<V, NavigableMap<J, W>> part) {
        return of(
                before == null ? Collections.emptyNavigableMap() : part.apply(before),
                after == null ? Collections.emptyNavigableMap() : part.apply(after));
    }

    static <K, V> List<K> keys(List<Diff<K, V>> all, Predicate<Diff<K, V>> wanted) {
        return all.stream().filter(wanted).map(Diff::key).toList();
    }

    boolean isAdded() {
        return before == null;
    }

    boolean isRemoved() {
        return after == null;
    }

    /** Whether it was there before and after, and differs in this respect. */
    boolean differsIn(Function<V, ?> aspect) {
        return before != null && after != null && !aspect.apply(before).equals(aspect.apply(after));
    }

    V latest() {
        return after == null ? requireNonNull(before) : after;
    }

    /** The style that it is drawn in. */
    String change() {
        return isAdded() ? "added" : isRemoved() ? "removed" : "";
    }
}
