package dev.xcheck.target.run;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Capability;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.target.ClusterScripts;
import dev.xcheck.target.launch.Launcher;
import dev.xcheck.target.resp.Connection;
import dev.xcheck.target.resp.Pipeline;
import dev.xcheck.target.resp.Polling;
import dev.xcheck.target.resp.ServerFaultException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import redis.clients.jedis.HostAndPort;

/** Forms a cluster of two servers, and moves a slot from one to the other. */
record ClusterNodes(ServerSession source, ServerSession target) {
    static final List<String> SLOT_STATS_FLAGS = List.of("--cluster-slot-stats-enabled", "yes");

    /**
     * After CLIENT UNPAUSE, Valkey 9.1 never runs the part of a pipeline that it has read during the pause. So what is
     * held up must fit into its first read.
     */
    private static final int MOST_BYTES_HELD = 16_000;

    /** At most what MIGRATE sends for a key, besides its name and its dump. */
    private static final int BYTES_A_COMMAND = 100;

    private static final Duration LATENCY = Duration.ofMillis(2);
    private static final String NEVER_MIGRATED = "never finished migrating a slot";
    private static final Pattern OWN_BUS_PORT = Pattern.compile("@(\\d+)\\S* myself");

    /** What a cluster of such servers could not do, and why. Starting one to see would take seconds. */
    static Map<Capability, String> obstacles(Pipeline control, Launcher launcher) {
        Map<Capability, String> missing = new EnumMap<>(Capability.class);
        List<Capability> all = List.of(Capability.CLUSTER, Capability.ATOMIC_MIGRATION, Capability.SLOT_STATS);
        if (launcher.inCluster(List.of()).isEmpty()) {
            all.forEach(capability -> missing.put(capability, "xcheck does not choose this server's flags"));
            return missing;
        }
        boolean migrates = has(control, "migrate")
                && has(control, "cluster|setslot")
                && has(control, "restore-asking")
                && control.ask(Bytes.list("CONFIG", "GET", "cluster-port"))
                                .items()
                                .size()
                        == 2;
        all.forEach(capability -> missing.put(capability, "not in this server"));
        if (migrates) {
            missing.remove(Capability.CLUSTER);
            if (has(control, "cluster|migration") || has(control, "cluster|migrateslots")) {
                missing.remove(Capability.ATOMIC_MIGRATION);
            }
            if (has(control, "cluster|slot-stats")) {
                missing.remove(Capability.SLOT_STATS);
            }
        }
        return missing;
    }

    private static boolean has(Pipeline control, String command) {
        return control.ask(Bytes.list("COMMAND", "INFO", command)).items().stream()
                .anyMatch(info -> !info.items().isEmpty());
    }

    /** Gives each half of the slots. A new node takes no writes for its first two seconds. */
    void form() {
        source.control().call("CLUSTER", "SET-CONFIG-EPOCH", "1");
        target.control().call("CLUSTER", "SET-CONFIG-EPOCH", "2");
        source.control().call("CLUSTER", "ADDSLOTSRANGE", "0", "8191");
        target.control().call("CLUSTER", "ADDSLOTSRANGE", "8192", "16383");
        HostAndPort address = target.server().peerAddress();
        Matcher bus = OWN_BUS_PORT.matcher(Pipeline.text(target.control().call("CLUSTER", "NODES")));
        source.control()
                .call(
                        "CLUSTER",
                        "MEET",
                        address.getHost(),
                        Integer.toString(address.getPort()),
                        bus.find() ? bus.group(1) : "");
        Polling.orHang(ServerSession.START_LIMIT, "never formed a cluster", this::agree);
    }

    /** Whether the source serves the key's slot. */
    boolean serves(Bytes key) {
        return !(source.control().ask(Bytes.list("EXISTS", key)) instanceof Reply.Failure);
    }

    /** Moves the keys' slot as redis-cli does: with MIGRATE, between two changes of the slot's state on each node. */
    void migrate(List<Bytes> keys) {
        String slot = slot(keys.get(0));
        target.control().call("CLUSTER", "SETSLOT", slot, "IMPORTING", id(source));
        source.control().call("CLUSTER", "SETSLOT", slot, "MIGRATING", id(target));
        HostAndPort address = target.server().peerAddress();
        List<Bytes> login = source.control().call("CONFIG", "GET", "masterauth").items().stream()
                .skip(1)
                .map(Pipeline::text)
                .filter(password -> !password.isEmpty())
                .flatMap(password -> Bytes.list("AUTH", new Bytes(password)).stream())
                .toList();
        List<Bytes> migrate = Bytes.list(
                "MIGRATE",
                address.getHost(),
                address.getPort(),
                "",
                0,
                source.timeout().toMillis(),
                login,
                "KEYS",
                keys);
        if (bytesToSend(keys) <= MOST_BYTES_HELD) {
            transferLate(migrate);
        } else {
            ServerFaultException.unlessRefused("MIGRATE", source.control().ask(migrate));
        }
        target.control().call("CLUSTER", "SETSLOT", slot, "NODE", id(target));
        source.control().call("CLUSTER", "SETSLOT", slot, "NODE", id(target));
        awaitMove(keys.get(0));
    }

    private long bytesToSend(List<Bytes> keys) {
        return keys.stream()
                .mapToLong(key -> BYTES_A_COMMAND
                        + key.length()
                        + (source.control().ask(Bytes.list("DUMP", key)) instanceof Reply.Bulk dump
                                ? dump.value().length()
                                : 0))
                .sum();
    }

    /**
     * Between two hosts a key arrives some time after it has left, and on loopback it seldom does. So the target takes
     * no write until the keys have waited there for a moment.
     */
    private void transferLate(List<Bytes> migrate) {
        target.control().call("CLIENT", "PAUSE", Long.toString(source.timeout().toMillis()), "WRITE");
        Connection connection = source.control().connection();
        connection.write(migrate);
        connection.flush();
        Polling.until(
                source.timeout(),
                () -> connection.hasInput()
                        || !"0".equals(target.info("clients").get("blocked_clients")));
        Polling.sleep(LATENCY);
        target.control().call("CLIENT", "UNPAUSE");
        ServerFaultException.unlessRefused("MIGRATE", source.control().receive());
    }

    /** Redis has the target ask for the slot, and Valkey has the source send it. */
    void migrateAtomically(Bytes key) {
        String slot = slot(key);
        if (has(target.control(), "cluster|migration")) {
            target.control().call("CLUSTER", "MIGRATION", "IMPORT", slot, slot);
        } else {
            source.control().call("CLUSTER", "MIGRATESLOTS", "SLOTSRANGE", slot, slot, "NODE", id(target));
            Polling.orHang(source.timeout(), NEVER_MIGRATED, this::hasExported);
        }
        awaitMove(key);
    }

    /** Valkey gives a migration up if the target refuses a command. It lists the latest migration first. */
    private boolean hasExported() {
        String state = ReplyPath.WHOLE
                .then(0)
                .then("state")
                .in(source.control().call("CLUSTER", "GETSLOTMIGRATIONS"))
                .map(Pipeline::text)
                .orElse("");
        if (state.equals("failed")) {
            throw ServerFaultException.wrong("gave up migrating a slot");
        }
        return state.equals("success");
    }

    /**
     * The numbers that CLUSTER SLOT-STATS gives on the source for what the key's slot holds; none if it has no such
     * command.
     */
    Map<String, Long> holdings(Bytes key) {
        Reply stats = source.control().ask(Bytes.list("CLUSTER", "SLOT-STATS", "SLOTSRANGE", slot(key), slot(key)));
        Map<String, Long> numbers = new TreeMap<>();
        for (String name : List.of("key-count", "memory-bytes")) {
            if (ReplyPath.WHOLE.then(0).then(1).then(name).in(stats).orElse(null) instanceof Reply.Int number) {
                numbers.put(name, number.value());
            }
        }
        return numbers;
    }

    /** Asks both nodes each time, so that the death of either is seen at once. */
    private void awaitMove(Bytes key) {
        Polling.orHang(
                source.timeout(),
                NEVER_MIGRATED,
                () -> agree() && !serves(key) && source.control().call("DBSIZE").equals(Reply.Int.of(0)));
    }

    /** A node that does not know the other's epoch yet would take a slot with too low a one, and lose it again. */
    private boolean agree() {
        Map<String, String> first = ServerSession.fields(source.control().call("CLUSTER", "INFO"));
        Map<String, String> second = ServerSession.fields(target.control().call("CLUSTER", "INFO"));
        return "ok".equals(first.get("cluster_state"))
                && "ok".equals(second.get("cluster_state"))
                && Objects.equals(first.get("cluster_current_epoch"), second.get("cluster_current_epoch"));
    }

    private static String slot(Bytes key) {
        return Integer.toString(ClusterScripts.slot(key));
    }

    private static String id(ServerSession node) {
        return Pipeline.text(node.control().call("CLUSTER", "MYID"));
    }
}
