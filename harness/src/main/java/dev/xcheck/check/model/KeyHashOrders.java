package dev.xcheck.check.model;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.List;
import java.util.stream.Stream;

/**
 * The orders of keys worth trying after a reload or SWAPDB. That wakes readers in the order of the server's hash table, and Redis
 * 7.0 serves a reader from the first ready key. Only keys that have served a reader need an order.
 */
final class KeyHashOrders {
    /** Each further key multiplies the orders to try. */
    private static final int MOST_KEYS = 4;

    private static final List<List<Bytes>> ANY = List.of(List.of());

    private KeyHashOrders() {}

    static boolean matter(Step step) {
        return step instanceof Step.Reload || step.name().equals("SWAPDB");
    }

    static List<List<Bytes>> possible(Step step, Trace.Exchange exchange) {
        if (!matter(step)) {
            return ANY;
        }
        return permutations(exchange.woken().stream()
                .flatMap(woken -> firstKey(woken.reply()))
                .distinct()
                .limit(MOST_KEYS)
                .toList());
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
