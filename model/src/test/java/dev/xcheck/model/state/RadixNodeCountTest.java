package dev.xcheck.model.state;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class RadixNodeCountTest {
    /** Keys with one bit in a few of their bytes, so that they share long prefixes and fork at every depth. */
    @Provide
    Arbitrary<List<StreamId>> keys() {
        Arbitrary<Long> half = Arbitraries.integers()
                .between(0, 7)
                .set()
                .ofMaxSize(2)
                .map(bytes ->
                        bytes.stream().mapToLong(index -> 0x80L << (8 * index)).sum());
        return Combinators.combine(half, half)
                .as(StreamId::new)
                .list()
                .uniqueElements()
                .ofMinSize(1)
                .ofMaxSize(20);
    }

    @Property(seed = "1")
    void upkeepInAnyOrderAgreesWithCountingTheTrie(@ForAll("keys") List<StreamId> keys) {
        NavigableSet<StreamId> added = new TreeSet<>();
        int count = RadixNodeCount.EMPTY;
        for (StreamId key : keys) {
            count += RadixNodeCount.growth(added, key);
            added.add(key);
        }

        assertThat(count).isEqualTo(countTrie(keys, 0, false));
    }

    private static int countTrie(List<StreamId> keys, int depth, boolean inStretch) {
        if (depth == 16) {
            return 1;
        }
        Collection<List<StreamId>> branches = keys.stream()
                .collect(groupingBy(key -> ByteBuffer.allocate(16)
                        .putLong(key.ms())
                        .putLong(key.seq())
                        .get(depth)))
                .values();
        if (branches.size() == 1) {
            return (inStretch ? 0 : 1) + countTrie(keys, depth + 1, true);
        }
        return 1
                + branches.stream()
                        .mapToInt(branch -> countTrie(branch, depth + 1, false))
                        .sum();
    }
}
