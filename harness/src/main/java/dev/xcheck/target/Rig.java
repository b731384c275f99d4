package dev.xcheck.target;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** All that one runner keeps from script to script, and that a fault makes it throw away. */
final class Rig implements AutoCloseable {
    private final Launcher launcher;
    private final Session primary;
    private final Clients clients;
    private volatile @Nullable Replica replica;

    Rig(Launcher launcher, Duration timeout, Pipelining pace) {
        this.launcher = launcher;
        primary = Session.start(launcher, timeout, pace);
        clients = new Clients(primary);
    }

    Session primary() {
        return primary;
    }

    Clients clients() {
        return clients;
    }

    /** Starts it at first need. */
    Replica replica() {
        Replica started = replica;
        if (started == null) {
            started = new Replica(primary, Session.start(launcher, primary.timeout(), Pipelining.PIPELINED));
            replica = started;
        }
        return started;
    }

    Optional<Replica> followingReplica() {
        return Optional.ofNullable(replica).filter(Replica::isFollowing);
    }

    /** The primary first. */
    List<Session> sessions() {
        Replica started = replica;
        return started == null ? List.of(primary) : List.of(primary, started.session());
    }

    @Override
    public void close() {
        clients.close();
        sessions().forEach(Session::close);
    }
}
