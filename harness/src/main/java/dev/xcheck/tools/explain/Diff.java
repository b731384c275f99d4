package dev.xcheck.tools.explain;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One key of a sorted map, before a step and after it. At least one of the two values is present. */
record Diff<K, V>(K key, @Nullable V before, @Nullable V after) {
    static <K extends Comparable<K>, V> List<Diff<K, V>> of(
            NavigableMap<K, ? extends V> before, NavigableMap<K, ? extends V> after) {
        Set<K> keys = new TreeSet<>(before.keySet());
        keys.addAll(after.keySet());
        return keys.stream()
                .map(key -> new Diff<K, V>(key, before.get(key), after.get(key)))
                .toList();
    }

    /** The same for a map inside the value. */
    <J extends Comparable<J>, W> List<Diff<J, W>> within(Function<V, NavigableMap<J, ? extends W>> part) {
        NavigableMap<J, W> none = Collections.emptyNavigableMap();
        return of(before == null ? none : part.apply(before), after == null ? none : part.apply(after));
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

    /** The CSS class that shows the change. */
    String change() {
        return isAdded() ? "added" : isRemoved() ? "removed" : "";
    }
}
