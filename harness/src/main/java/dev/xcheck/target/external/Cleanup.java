package dev.xcheck.target.external;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.target.resp.Pipeline;
import dev.xcheck.target.resp.Polling;
import dev.xcheck.target.resp.ServerFaultException;
import dev.xcheck.target.run.ServerConfig;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Deletes xcheck's keys from an external server, and restores its settings. */
final class Cleanup {
    /** Commands that were on their way when a connection was cut can still arrive, and make a key anew. */
    private static final Duration STRAGGLERS = Duration.ofMillis(50);

    private static final int MOST_SWEEPS = 20;
    private static final int KEYS_A_COMMAND = 200;

    /** Without their prefix. Knowing them spares the server a SCAN of all that its owner keeps there. */
    private final Set<Bytes> keys = ConcurrentHashMap.newKeySet();

    private Optional<Map<String, String>> parameters = Optional.empty();

    void add(Bytes key) {
        keys.add(key);
    }

    void add(Map<String, String> ownersParameters) {
        parameters = Optional.of(ownersParameters);
    }

    /** May be called again, and on a thread that has been interrupted. */
    void run(Pipeline pipeline) {
        boolean interrupted = Thread.interrupted();
        try {
            sweep(pipeline);
            int sweeps = 1;
            do {
                Polling.sleep(STRAGGLERS);
            } while (sweep(pipeline) && ++sweeps < MOST_SWEEPS);
            parameters.ifPresent(owed -> {
                ServerConfig current = new ServerConfig(pipeline);
                current.read();
                current.set(owed);
                pipeline.drain();
            });
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Whether there was anything to delete. */
    private boolean sweep(Pipeline pipeline) {
        List<Bytes> all = List.copyOf(keys);
        boolean found = false;
        for (int from = 0; from < all.size(); from += KEYS_A_COMMAND) {
            List<Bytes> delete = Bytes.list("DEL", all.subList(from, Math.min(all.size(), from + KEYS_A_COMMAND)));
            found |= !ServerFaultException.unlessRefused("DEL", pipeline.ask(delete))
                    .equals(new Reply.Int(0));
        }
        return found;
    }
}
