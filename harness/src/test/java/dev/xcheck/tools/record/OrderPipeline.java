package dev.xcheck.tools.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.StreamEntryID;
import redis.clients.jedis.params.XAutoClaimParams;
import redis.clients.jedis.params.XReadGroupParams;
import redis.clients.jedis.resps.StreamEntry;

/**
 * A Jedis program to record: a Lua producer, consumers that block and sometimes fail, a reaper, and streams that
 * expire.
 */
public final class OrderPipeline {
    private static final int ORDERS = 120;
    private static final String PRODUCER =
            "if redis.call('SET', KEYS[2], 1, 'NX') then return redis.call('XADD', KEYS[1], '*', 'order', ARGV[1]) end";

    private OrderPipeline() {}

    /** With {@code lag}, it only leaves a group with a negative lag, among other commands. */
    public static void main(String[] args) throws InterruptedException {
        try (Jedis jedis = connect()) {
            jedis.xgroupCreate("orders", "billing", new StreamEntryID(), true);
            if (args.length > 0) {
                leaveNegativeLag(jedis);
            } else {
                process(jedis);
            }
        }
    }

    private static Jedis connect() {
        return new Jedis(URI.create(System.getenv("REDIS_URL")));
    }

    private static void leaveNegativeLag(Jedis jedis) {
        List<StreamEntryID> ids = Stream.of("a", "b", "c")
                .map(order -> jedis.xadd("orders", StreamEntryID.NEW_ENTRY, Map.of("order", order)))
                .toList();
        read(jedis, "clerk");
        jedis.xack("orders", "billing", ids.get(0));
        jedis.xtrim("orders", 1, false);
        jedis.sendCommand(() -> "XSETID".getBytes(UTF_8), "orders", ids.get(2).toString(), "ENTRIESADDED", "1");
    }

    private static void process(Jedis jedis) throws InterruptedException {
        jedis.configSet("stream-node-max-entries", "10");
        AtomicBoolean open = new AtomicBoolean(true);
        List<Thread> consumers = Stream.of("a", "b", "c")
                .map(name -> new Thread(() -> consume(name, open)))
                .toList();
        consumers.forEach(Thread::start);
        for (int order = 0; order < ORDERS; order++) {
            jedis.eval(PRODUCER, List.of("orders", "seen:" + order), List.of(Integer.toString(order)));
            Thread.sleep(3);
            if (order % 30 == 0) {
                jedis.xadd("session", StreamEntryID.NEW_ENTRY, Map.of("order", Integer.toString(order)));
                jedis.pexpire("session", order == 90 ? 60_000 : 150);
                Thread.sleep(400);
                jedis.xautoclaim(
                        "orders", "billing", "reaper", 300, new StreamEntryID(), XAutoClaimParams.xAutoClaimParams());
                jedis.xtrim("orders", 40, true);
            }
        }
        jedis.persist("session");
        open.set(false);
        for (Thread consumer : consumers) {
            consumer.join();
        }
    }

    private static void consume(String name, AtomicBoolean open) {
        try (Jedis jedis = connect()) {
            while (open.get()) {
                read(jedis, name).stream()
                        .filter(entry -> !entry.getFields().get("order").endsWith("7"))
                        .forEach(entry -> jedis.xack("orders", "billing", entry.getID()));
            }
        }
    }

    private static List<StreamEntry> read(Jedis jedis, String consumer) {
        var read = jedis.xreadGroup(
                "billing",
                consumer,
                XReadGroupParams.xReadGroupParams().count(5).block(1_000),
                Map.of("orders", StreamEntryID.XREADGROUP_UNDELIVERED_ENTRY));
        return read == null ? List.of() : read.get(0).getValue();
    }

    /** The command line that runs it. */
    public static List<String> command(String... arguments) {
        return Stream.concat(
                        Stream.of(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                "-XX:TieredStopAtLevel=1",
                                "-cp",
                                System.getProperty("java.class.path"),
                                OrderPipeline.class.getName()),
                        Stream.of(arguments))
                .toList();
    }
}
