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
 * The orders of keys worth trying after a reload or SWAPDB. That wakes readers in the order of the server's hash table,
 * and a reader that waits on several keys is woken by whichever comes first.
 */
final class KeyHashOrders {
    /** Each further key multiplies the orders to try. */
    private static final int MOST_KEYS = 4;

    private static final List<List<Bytes>> ANY = List.of(List.of());

    private KeyHashOrders() {}

    /**
     * The orders for one step, with the assumed one first. The keys that have served a reader are always among those
     * that are varied.
     */
    static List<List<Bytes>> possible(Model before, Step step, Trace.Exchange exchange, List<Bytes> assumed) {
        if (!step.followsHashOrder()) {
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
     * The orders to assume for a whole script. A reader that is woken in vain goes to the back of its queues, and only
     * a later step shows their new order. With two keys that comes out the same either way.
     */
    static List<List<Bytes>> assumable(Script script) {
        List<Bytes> keys = script.commands()
                .filter(Step.Command::mayBlock)
                .flatMap(read -> read.keys().stream())
                .distinct()
                .limit(MOST_KEYS)
                .toList();
        return keys.size() > 2 && script.steps().stream().anyMatch(Step::followsHashOrder)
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
