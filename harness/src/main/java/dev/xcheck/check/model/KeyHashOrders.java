package dev.xcheck.check.model;

import dev.xcheck.model.Model;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * The orders of keys worth trying after a reload or SWAPDB. That wakes readers in the order of the server's hash table, and a
 * reader that waits on several keys is woken by whichever comes first.
 */
final class KeyHashOrders {
    /** Each further key multiplies the orders to try. */
    private static final int MOST_KEYS = 4;

    private static final List<List<Bytes>> ANY = List.of(List.of());

    private KeyHashOrders() {}

    static boolean matter(Step step) {
        return step instanceof Step.Reload || step.name().equals("SWAPDB");
    }

    /**
     * The orders for one step, with the assumed one first. The keys that have served a reader are always among those
     * that are varied.
     */
    static List<List<Bytes>> possible(Model before, Step step, Trace.Exchange exchange, List<Bytes> assumed) {
        if (!matter(step)) {
            return ANY;
        }
        Stream<Bytes> served = exchange.woken().stream().flatMap(woken -> firstKey(woken.reply()));
        return permutations(Stream.concat(served, before.blockedReads().stream().flatMap(read -> read.keys().stream()))
                .distinct()
                .limit(MOST_KEYS)
                .sorted(Comparator.comparingInt(assumed::indexOf))
                .toList());
    }

    /**
     * The orders to assume for a whole script. An order also decides that of a step's notifications, and the places
     * of readers that it wakes in vain in their queues, which only a later step shows.
     */
    static List<List<Bytes>> assumable(Script script) {
        List<Bytes> keys = script.commands()
                .filter(Step.Command::mayBlock)
                .flatMap(read -> read.keys().stream())
                .distinct()
                .limit(MOST_KEYS)
                .toList();
        return keys.size() > 1 && script.steps().stream().anyMatch(KeyHashOrders::matter)
                ? permutations(keys)
                : List.of();
    }

    private static Stream<Bytes> firstKey(Reply read) {
        return read instanceof Reply.Bulk key
                ? Stream.of(key.value())
                : read.items().stream().limit(1).flatMap(KeyHashOrders::firstKey);
    }

    private static List<List<Bytes>> permutations(List<Bytes> keys) {
        if (keys.isEmpty()) {
            return ANY;
        }
        return keys.stream()
                .flatMap(first -> permutations(
                                keys.stream().filter(key -> !key.equals(first)).toList())
                        .stream()
                        .map(rest ->
                                Stream.concat(Stream.of(first), rest.stream()).toList()))
                .toList();
    }
}
