package dev.xcheck.check;

import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.LongSupplier;

/**
 * Every way in which a server could have read its clock during one step. TIME before and after bounds the readings, and
 * nearly always to one millisecond; where it does not, each is tried until one explains the server's answers exactly.
 */
final class Clocks {
    private final Trace.Exchange exchange;
    private final List<Long> readings = new ArrayList<>();
    private int taken;

    Clocks(Trace.Exchange exchange) {
        this.exchange = exchange;
        readings.add(exchange.clock().earliest());
    }

    /** The command's own reading under the present choice. */
    long now() {
        return readings.get(0);
    }

    /** A clock that gives the present choice of readings. */
    LongSupplier clock() {
        taken = 0;
        return () -> {
            if (taken == readings.size()) {
                readings.add(readings.get(taken - 1));
            }
            return readings.get(taken++);
        };
    }

    /** Moves on to the next choice, if there is one. */
    boolean advance() {
        // A woken client's reading matters only if it was stored, and then the dumps show it.
        NavigableSet<Long> stored = new TreeSet<>();
        if (readings.size() > 1) {
            exchange.state().forEach(reading -> collectTimes(reading.reply(), stored));
        }
        while (readings.size() > 1) {
            Long later = stored.higher(readings.remove(readings.size() - 1));
            if (later != null) {
                readings.add(later);
                return true;
            }
        }
        readings.set(0, now() + 1);
        return now() <= exchange.clock().latest();
    }

    private void collectTimes(Reply reply, NavigableSet<Long> times) {
        if (reply instanceof Reply.Int number
                && number.value() >= exchange.clock().earliest()
                && number.value() <= exchange.clock().latest()) {
            times.add(number.value());
        }
        reply.items().forEach(item -> collectTimes(item, times));
    }
}
