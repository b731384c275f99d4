package dev.xcheck.target.run;

import dev.xcheck.script.Settings;
import dev.xcheck.target.resp.Polling;
import dev.xcheck.target.resp.ServerFaultException;
import java.util.HashMap;
import java.util.Map;

/** Has a server write its append-only file, rewrite it and load it. */
record AppendOnlyFile(ServerSession session) {
    /** Begins a new file. What the server holds already goes in as a snapshot, which loses nothing. */
    void start() {
        Map<String, String> config = session.parameters().read();
        Map<String, String> withSnapshot = new HashMap<>(config);
        withSnapshot.put(Settings.RDB_PREAMBLE, "yes");
        session.parameters().set(withSnapshot);
        session.control().demand("CONFIG", "SET", "appendonly", "yes");
        awaitRewrite();
        session.parameters().set(config);
    }

    /** Has the server write each change to disk before it answers, until the file is stopped. */
    void syncAlways() {
        session.control().demand("CONFIG", "SET", "appendfsync", "always");
    }

    void stop() {
        session.control().demand("CONFIG", "SET", "appendonly", "no", "appendfsync", "no");
    }

    void rewrite() {
        session.control().demand("BGREWRITEAOF");
        awaitRewrite();
    }

    void load() {
        session.control().demand("DEBUG", "LOADAOF");
    }

    private void awaitRewrite() {
        Polling.orHang(session.timeout(), "never finished rewriting its append-only file", () -> {
            Map<String, String> info = session.info("persistence");
            boolean done =
                    "0".equals(info.get("aof_rewrite_in_progress")) && "0".equals(info.get("aof_rewrite_scheduled"));
            if (done && !"ok".equals(info.get("aof_last_bgrewrite_status"))) {
                throw ServerFaultException.wrong("failed to rewrite its append-only file");
            }
            return done;
        });
    }
}
