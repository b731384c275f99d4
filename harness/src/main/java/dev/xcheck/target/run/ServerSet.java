package dev.xcheck.target.run;

import dev.xcheck.script.Capability;
import dev.xcheck.target.launch.Launcher;
import dev.xcheck.target.resp.Pipelining;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One runner's primary, replica and connections. They are kept between scripts, and discarded after a fault. */
final class ServerSet implements AutoCloseable {
    private static final int MOST_ABANDONED_READERS = 24;

    private final Launcher launcher;
    private final ServerSession primary;
    private final ClientConnections clients;
    private volatile @Nullable Replica replica;
    private volatile @Nullable EffectObserver observer;
    private int abandonedReaders;

    ServerSet(Launcher launcher, Duration timeout, Pipelining pipelining) {
        this.launcher = launcher;
        primary = ServerSession.start(launcher, timeout, pipelining);
        clients = new ClientConnections(primary);
    }

    ServerSession primary() {
        return primary;
    }

    ClientConnections clients() {
        return clients;
    }

    /** Connects it at first need, and again after {@link #stopObserving}. */
    EffectObserver observer(Set<Capability> observed) {
        EffectObserver current = observer;
        if (current == null || !current.observed().equals(observed)) {
            if (current != null && current.observed().contains(Capability.INVALIDATION)) {
                // Or the server would tell the control connection that its subscriber has gone.
                primary.control().call("CLIENT", "TRACKING", "off");
            }
            stopObserving();
            current = new EffectObserver(primary, observed);
            observer = current;
        }
        return current;
    }

    void stopObserving() {
        Optional.ofNullable(observer).ifPresent(EffectObserver::close);
        observer = null;
    }

    /** Notes that a connection was closed while its client was blocked. */
    void abandonReader() {
        abandonedReaders++;
    }

    /** A server that does not notice such a close keeps a thread for each, and grows slow. */
    boolean hasManyAbandonedReaders() {
        return abandonedReaders >= MOST_ABANDONED_READERS;
    }

    /** Starts it at first need. */
    Replica replica() {
        Replica started = replica;
        if (started == null) {
            started = new Replica(primary, ServerSession.start(launcher, primary.timeout(), Pipelining.PIPELINED));
            replica = started;
        }
        return started;
    }

    Optional<Replica> followingReplica() {
        return Optional.ofNullable(replica).filter(Replica::isFollowing);
    }

    /** The primary first. */
    List<ServerSession> sessions() {
        Replica started = replica;
        return started == null ? List.of(primary) : List.of(primary, started.session());
    }

    @Override
    public void close() {
        clients.close();
        stopObserving();
        sessions().forEach(ServerSession::close);
    }
}
