package dev.xcheck.generate.builder;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** One script's random numbers, and the swarm features that it has drawn. */
public final class Rng {
    private static final List<SwarmFeature> FEATURES = List.of(SwarmFeature.values());

    private final SplittableRandom random;
    private final Map<SwarmFeature, Integer> rates = new EnumMap<>(SwarmFeature.class);

    public Rng(long seed, long index) {
        random = new SplittableRandom(new SplittableRandom(seed).nextLong() + index);
        for (SwarmFeature feature : FEATURES) {
            rates.put(feature, feature.drawRate(this));
        }
    }

    /** An independent generator, with swarm features of its own. */
    Rng split() {
        return new Rng(random.nextLong(), 0);
    }

    /** Built on {@code nextLong} alone, since the JDK is free to change how it bounds a number. */
    public int below(int bound) {
        return (int) ((random.nextLong() >>> 1) % bound);
    }

    /** Both ends included. */
    public int between(int least, int most) {
        return least + below(most - least + 1);
    }

    public boolean percent(int chance) {
        return below(100) < chance;
    }

    public boolean has(SwarmFeature feature) {
        return rates.getOrDefault(feature, 0) > 0;
    }

    /** Whether to apply the swarm feature at this opportunity. */
    public boolean shows(SwarmFeature feature) {
        return percent(rates.getOrDefault(feature, 0));
    }

    public <T> T pick(List<T> items) {
        return items.get(below(items.size()));
    }

    public <T> Optional<T> any(Collection<? extends T> items) {
        if (items.isEmpty()) {
            return Optional.empty();
        }
        Iterator<? extends T> iterator = items.iterator();
        for (int skipped = below(items.size()); skipped > 0; skipped--) {
            iterator.next();
        }
        return Optional.of(iterator.next());
    }

    public <T> List<T> several(int count, Supplier<T> item) {
        List<T> items = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            items.add(item.get());
        }
        return items;
    }

    public void shuffle(List<?> items) {
        for (int i = items.size() - 1; i > 0; i--) {
            Collections.swap(items, i, below(i + 1));
        }
    }

    /** The number, or one to either side of it. */
    public long around(long number) {
        return number + between(-1, 1);
    }
}
