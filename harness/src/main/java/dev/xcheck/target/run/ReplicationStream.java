package dev.xcheck.target.run;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.target.resp.Connection;
import dev.xcheck.target.resp.ServerFaultException;
import java.util.ArrayList;
import java.util.List;

/** A connection that poses as a replica, and reads what the primary passes on up to each {@link StepMarker}. */
final class ReplicationStream implements AutoCloseable {
    private static final List<Bytes> SELECT_FIRST = Bytes.list("SELECT", 0);

    private final Connection connection;
    private List<Bytes> selected = SELECT_FIRST;

    /** SYNC, unlike PSYNC, asks for no acknowledgements. */
    ReplicationStream(ServerSession session) {
        // A server that shuts down would else wait for this replica to acknowledge.
        session.control().send(Bytes.list("CONFIG", "SET", "shutdown-timeout", 0), mayLackIt -> {});
        connection = session.connect();
        try {
            connection.write(Bytes.list("SYNC"));
            connection.flush();
            connection.skipSnapshot().ifPresent(refusal -> ServerFaultException.unlessRefused("SYNC", refusal));
        } catch (ServerFaultException e) {
            close();
            throw e;
        }
    }

    /** The commands as if database 0 had been selected before them, and is again after each that is for another. */
    List<List<Bytes>> untilMarker() {
        List<List<Bytes>> commands = new ArrayList<>(1);

        for (List<Bytes> words = next(); !words.equals(StepMarker.COMMAND); words = next()) {
            if (words.get(0).is("SELECT")) {
                selected = words;
            } else if (!words.get(0).is("PING")) {
                boolean elsewhere = !selected.equals(SELECT_FIRST)
                        && !words.get(0).is("MULTI")
                        && !words.get(0).is("EXEC");
                commands.addAll(elsewhere ? List.of(selected, words, SELECT_FIRST) : List.of(words));
            }
        }
        return commands;
    }

    private List<Bytes> next() {
        List<Bytes> words = connection.read().items().stream()
                .map(word -> word instanceof Reply.Bulk bulk ? bulk.value() : Bytes.EMPTY)
                .toList();
        if (words.isEmpty()) {
            throw ServerFaultException.outOfStep("malformed reply: no command for a replica");
        }
        return words;
    }

    @Override
    public void close() {
        connection.close();
    }
}
