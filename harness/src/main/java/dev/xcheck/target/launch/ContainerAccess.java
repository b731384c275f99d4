package dev.xcheck.target.launch;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.target.resp.Connection;
import dev.xcheck.target.resp.Pipeline;
import dev.xcheck.target.resp.Pipelining;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import redis.clients.jedis.HostAndPort;

/**
 * How xcheck reaches its containers. A port is published on loopback if the engine is reached there. Otherwise, as from
 * a dev container or with a remote engine, it is published on every address, and the server gets a random password.
 */
public final class ContainerAccess {
    private final String host;
    private final Optional<String> password;

    private ContainerAccess(String host, Optional<String> password) {
        this.host = host;
        this.password = password;
    }

    /** For an engine whose published ports are reached at this host. */
    public static ContainerAccess at(String host) throws UnknownHostException {
        return InetAddress.getByName(host).isLoopbackAddress()
                ? new ContainerAccess("127.0.0.1", Optional.empty())
                : new ContainerAccess(host, Optional.of(UUID.randomUUID().toString()));
    }

    String host() {
        return host;
    }

    /** The host's name need not be one of the engine's own addresses, which it could bind. */
    String publishedOn() {
        return password.isEmpty() ? host : "0.0.0.0";
    }

    /** All servers of a run share the password, so that one can be another's replica. */
    List<String> flags() {
        return password.map(secret -> List.of("--requirepass", secret, "--masterauth", secret))
                .orElse(List.of());
    }

    Connection connect(HostAndPort address, Duration timeout) {
        Connection connection = new Connection(address, timeout);
        // A listener that refuses the password is not xcheck's server, which the caller goes on to find out.
        password.ifPresent(secret -> new Pipeline(connection, Pipelining.PIPELINED).ask(Bytes.list("AUTH", secret)));
        return connection;
    }
}
