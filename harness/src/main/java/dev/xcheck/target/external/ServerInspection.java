package dev.xcheck.target.external;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.target.NoServerException;
import dev.xcheck.target.resp.Pipeline;
import dev.xcheck.target.resp.ServerFaultException;
import dev.xcheck.target.run.ServerSession;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What xcheck asks an external server before it writes anything. All of it only reads, and none of it takes long. */
record ServerInspection(Pipeline pipeline, String source) {
    /** An empty database can still take several steps to scan. */
    private static final int MOST_SCANS = 100;

    /** Enough for a node that has a fiftieth of the slots to be missed once in 20,000 runs. */
    private static final int MOST_TAGS = 500;

    /**
     * Evidence that the server is not empty. INFO covers every database, but on some servers is out of date; SCAN is
     * exact, but covers one.
     */
    Optional<String> otherKeys() {
        Reply info = pipeline.ask(Bytes.list("INFO", "keyspace"));
        if (ServerSession.fields(info).values().stream().anyMatch(database -> database.matches("keys=[1-9].*"))) {
            return Optional.of("holds keys");
        }
        return scan().or(() -> Pipeline.text(info).isEmpty()
                ? Optional.of("may hold keys in another database, since it refuses INFO")
                : Optional.empty());
    }

    private Optional<String> scan() {
        String cursor = "0";
        for (int scans = 0; scans < MOST_SCANS; scans++) {
            List<Reply> page =
                    pipeline.ask(Bytes.list("SCAN", cursor, "COUNT", "100")).items();
            if (page.size() != 2) {
                return Optional.of("may hold keys, since it refuses SCAN");
            } else if (!page.get(1).items().isEmpty()) {
                return Optional.of("holds keys");
            }
            cursor = Pipeline.text(page.get(0));
            if (cursor.equals("0")) {
                return Optional.empty();
            }
        }
        return Optional.of("may hold keys, since SCAN does not come to an end");
    }

    /** A random prefix; on a cluster's node, one whose slot is that node's own. */
    KeyPrefix ownPrefix() {
        for (int tags = 1; ; tags++) {
            KeyPrefix prefix = KeyPrefix.random();
            if (!(pipeline.ask(List.of(Bytes.of("XLEN"), prefix.before(Bytes.EMPTY))) instanceof Reply.Failure failure
                    && List.of("MOVED", "ASK", "CLUSTERDOWN").contains(failure.code()))) {
                return prefix;
            }
            if (tags == MOST_TAGS) {
                throw new NoServerException("the " + source + " is a cluster's node that serves too few slots, or none."
                        + " Give the URL of a primary that serves some; this one answers "
                        + ServerFaultException.quote(failure));
            }
        }
    }

    /** Identifies a server process, to detect a restart. */
    record ProcessId(Optional<String> runId, long clientId) {
        /** Where INFO is refused, client IDs show a restart: they begin again from 1. */
        boolean continues(ProcessId earlier) {
            return runId.isPresent() ? runId.equals(earlier.runId) : clientId > earlier.clientId;
        }
    }

    ProcessId processId() {
        Map<String, String> info = ServerSession.fields(pipeline.ask(Bytes.list("INFO", "server")));
        Reply id = pipeline.ask(Bytes.list("CLIENT", "ID"));
        if (!(id instanceof Reply.Int)) {
            id = ReplyPath.field(pipeline.ask(Bytes.list("HELLO", "2")), "id").orElse(id);
        }
        return new ProcessId(
                Optional.ofNullable(info.get("run_id")), id instanceof Reply.Int known ? known.value() : 0);
    }
}
