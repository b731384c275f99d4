package dev.xcheck.target.run;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Trace;
import dev.xcheck.target.resp.Polling;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import redis.clients.jedis.HostAndPort;

/** A second server that follows the first, for as long as scripts ask for one. */
final class Replica {
    private final ServerSession primary;
    private final ServerSession session;
    private boolean following;

    Replica(ServerSession primary, ServerSession session) {
        this.primary = primary;
        this.session = session;
    }

    ServerSession session() {
        return session;
    }

    boolean isFollowing() {
        return following;
    }

    /** Returns once it has all that the primary has, and the primary's node settings. */
    void follow() {
        if (!following) {
            HostAndPort address = primary.server().peerAddress();
            session.control().call("REPLICAOF", address.getHost(), Integer.toString(address.getPort()));
            following = true;
        }
        catchUp();
        Map<String, String> config = new HashMap<>(primary.parameters().read());
        config.keySet().retainAll(Set.of(Settings.NODE_ENTRIES, Settings.NODE_BYTES));
        session.parameters().set(config);
        session.control().drain();
    }

    /** Stops replicating. That gives it a new replication ID, so it can only come back by a full sync. */
    void leave() {
        if (following) {
            session.control().call("REPLICAOF", "NO", "ONE");
            following = false;
        }
    }

    /** Makes it a primary, with all the data and the parameters that its own primary has. */
    ServerSession promote() {
        follow();
        leave();
        session.parameters().set(primary.parameters().read());
        return session;
    }

    List<Trace.Observation> read(List<List<Bytes>> queries, Protocol protocol) {
        catchUp();
        session.control().speak(protocol);
        List<Trace.Observation> observations = session.control().observe(queries);
        session.control().drain();
        return observations;
    }

    private void catchUp() {
        Polling.orHang(primary.timeout(), "the replica never caught up", () -> {
            Map<String, String> sent = primary.info("replication");
            Map<String, String> applied = session.info("replication");
            return "up".equals(applied.get("master_link_status"))
                    && Objects.equals(sent.get("master_replid"), applied.get("master_replid"))
                    && Objects.equals(sent.get("master_repl_offset"), applied.get("master_repl_offset"));
        });
    }
}
