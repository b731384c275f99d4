package dev.xcheck.target;

import java.util.OptionalInt;
import redis.clients.jedis.HostAndPort;

/** A server as the operating system sees it. It may not be listening yet. */
interface Server extends AutoCloseable {
    HostAndPort address();

    /** Where another server of the same kind finds it. */
    default HostAndPort peerAddress() {
        return address();
    }

    /** Ends it at once and starts it again on the same files, perhaps at another address. */
    void restart();

    /** Empty while it runs. A signal's number has 128 added, as in a shell. */
    OptionalInt exitStatus();

    /** What it has logged since the last call. */
    String takeLog();

    /** Ends it and removes its files. Any thread may call this, more than once. */
    @Override
    void close();
}
