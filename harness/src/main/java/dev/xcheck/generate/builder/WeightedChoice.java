package dev.xcheck.generate.builder;

import java.util.ArrayList;
import java.util.List;

/** Items to draw from, each as often as its weight says. */
public final class WeightedChoice<T> {
    private final List<T> items = new ArrayList<>();
    private final List<Integer> weights = new ArrayList<>();
    private int total;

    public WeightedChoice<T> add(int weight, T item) {
        if (weight > 0) {
            items.add(item);
            weights.add(weight);
            total += weight;
        }
        return this;
    }

    public List<T> items() {
        return items;
    }

    public int total() {
        return total;
    }

    public boolean isEmpty() {
        return total == 0;
    }

    public T draw(Rng rng) {
        int index = 0;
        for (int left = rng.below(total); left >= weights.get(index); index++) {
            left -= weights.get(index);
        }
        return items.get(index);
    }
}
