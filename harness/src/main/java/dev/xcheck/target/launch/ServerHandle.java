package dev.xcheck.target.launch;

import dev.xcheck.script.BadInputException;
import dev.xcheck.target.resp.Connection;
import dev.xcheck.target.resp.Pipeline;
import java.nio.file.Path;
import java.time.Duration;
import java.util.OptionalInt;
import redis.clients.jedis.HostAndPort;

/** A server's process or container. It may not be listening yet. */
public interface ServerHandle extends AutoCloseable {
    HostAndPort address();

    default Connection connect(Duration timeout) {
        return new Connection(address(), timeout);
    }

    /**
     * Whether a new connection to its address has reached it, and not another program that took the port first. Changes
     * nothing at the other end. Throws as for no connection if it is too early to tell.
     */
    boolean isReachedBy(Pipeline connected);

    /** Whether all its keys are xcheck's, so that it may be flushed between scripts. */
    default boolean isOwn() {
        return true;
    }

    /** Whether xcheck may try to change its parameters. */
    default boolean isConfigurable() {
        return true;
    }

    /** Where another server of the same kind finds it. */
    default HostAndPort peerAddress() {
        return address();
    }

    /** Ends it at once and starts it again on the same files, perhaps at another address. */
    void restart();

    /** Puts a copy of the file into the server's folder, which the server knows by this path. */
    default void copyIn(Path file, String folder, String name) {
        throw new BadInputException("xcheck cannot give this server a file");
    }

    /** Ends it, if its log shows that it is crashing. Any thread may call this. */
    default void endIfCrashing() {}

    /** Empty while it runs. A signal's number has 128 added, as in a shell. */
    OptionalInt exitStatus();

    /** What it has logged since the last call. */
    String takeLog();

    /** Ends it and removes its files. Any thread may call this, more than once. */
    @Override
    void close();
}
