package dev.xcheck.target.run;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Script;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** For a script that runs in a cluster: finds the node that serves its slot, and reads the slot's statistics. */
final class SlotStatistics {
    private final ServerSet servers;
    private final List<Bytes> keys;
    private Map<String, Long> before = Map.of();
    private final Map<String, Long> changes = new TreeMap<>();

    SlotStatistics(ServerSet servers, Script script) {
        this.servers = servers;
        this.keys = script.needsCluster() ? List.copyOf(script.keys()) : List.of();
    }

    void begin() {
        if (!keys.isEmpty()) {
            if (!servers.cluster().serves(keys.get(0))) {
                servers.changeNodes();
            }
            before = servers.cluster().holdings(keys.get(0));
        }
    }

    /** Called after the last step. */
    void end() {
        if (!keys.isEmpty()
                && servers.primary().control().ask(Bytes.list("EXISTS", keys)).equals(Reply.Int.of(0))) {
            servers.cluster()
                    .holdings(keys.get(0))
                    .forEach((name, number) -> changes.put(name, number - before.getOrDefault(name, 0L)));
        }
    }

    /** Empty unless the script has left none of its keys. */
    Map<String, Long> changes() {
        return changes;
    }
}
