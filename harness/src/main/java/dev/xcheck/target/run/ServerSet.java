package dev.xcheck.target.run;

import dev.xcheck.script.Capability;
import dev.xcheck.target.launch.Launcher;
import dev.xcheck.target.resp.Pipelining;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One runner's primary, its replica or its fellow node in a cluster, and its connections. They are kept between
 * scripts, and discarded after a fault.
 */
final class ServerSet implements AutoCloseable {
    private static final int MOST_ABANDONED_READERS = 24;

    private final Launcher launcher;
    private final Pipelining pipelining;
    private volatile ServerSession primary;
    private volatile ClientConnections clients;
    private volatile @Nullable ServerSession otherNode;
    private volatile @Nullable Replica replica;
    private volatile @Nullable EffectObserver observer;
    private int abandonedReaders;

    ServerSet(Launcher launcher, Duration timeout, Pipelining pipelining) {
        this.launcher = launcher;
        this.pipelining = pipelining;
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
            started = new Replica(primary, ServerSession.start(launcher, primary.timeout(), pipelining));
            replica = started;
        }
        return started;
    }

    Optional<Replica> followingReplica() {
        return Optional.ofNullable(replica).filter(Replica::isFollowing);
    }

    /** Ends the primary, and goes on with its replica in its place. */
    void failOver() {
        ServerSession former = primary;
        // A replica that joins only now must not take its snapshot while steps are still on their way.
        former.control().drain();
        ServerSession promoted = replica().promote();
        replica = null;
        turnTo(promoted);
        former.close();
    }

    /** The primary as the source, and the other node. Forms the cluster at first need. */
    ClusterNodes cluster() {
        ServerSession other = otherNode;
        if (other == null) {
            other = ServerSession.start(launcher, primary.timeout(), pipelining);
            otherNode = other;
            new ClusterNodes(primary, other).form();
        }
        return new ClusterNodes(primary, other);
    }

    /** Goes on with the other node as the primary. */
    void changeNodes() {
        ClusterNodes nodes = cluster();
        turnTo(nodes.target());
        otherNode = nodes.source();
    }

    private void turnTo(ServerSession next) {
        clients.close();
        stopObserving();
        primary = next;
        clients = new ClientConnections(next);
    }

    /** The primary first. */
    List<ServerSession> sessions() {
        return Stream.of(
                        Stream.of(primary),
                        Stream.ofNullable(replica).map(Replica::session),
                        Stream.ofNullable(otherNode))
                .flatMap(sessions -> sessions)
                .toList();
    }

    @Override
    public void close() {
        clients.close();
        stopObserving();
        sessions().forEach(ServerSession::close);
    }
}
