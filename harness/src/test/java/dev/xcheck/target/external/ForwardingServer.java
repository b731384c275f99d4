package dev.xcheck.target.external;

import dev.xcheck.target.launch.ServerHandle;
import dev.xcheck.target.resp.Pipeline;
import java.util.OptionalInt;
import redis.clients.jedis.HostAndPort;

/** A server that xcheck has started, for a test to override a part of. */
public class ForwardingServer implements ServerHandle {
    private final ServerHandle real;

    public ForwardingServer(ServerHandle real) {
        this.real = real;
    }

    @Override
    public HostAndPort address() {
        return real.address();
    }

    @Override
    public HostAndPort peerAddress() {
        return real.peerAddress();
    }

    @Override
    public boolean isReachedBy(Pipeline connected) {
        return real.isReachedBy(connected);
    }

    @Override
    public void restart() {
        real.restart();
    }

    @Override
    public OptionalInt exitStatus() {
        return real.exitStatus();
    }

    @Override
    public String takeLog() {
        return real.takeLog();
    }

    @Override
    public void close() {
        real.close();
    }
}
