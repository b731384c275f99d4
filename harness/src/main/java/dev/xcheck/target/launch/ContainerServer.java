package dev.xcheck.target.launch;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.command.InspectContainerResponse;
import com.github.dockerjava.api.exception.NotFoundException;
import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.HostConfig;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.target.NoServerException;
import dev.xcheck.target.resp.Connection;
import dev.xcheck.target.resp.Pipeline;
import dev.xcheck.target.resp.Polling;
import dev.xcheck.target.resp.ServerFaultException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.UUID;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.Network;
import org.testcontainers.containers.startupcheck.StartupCheckStrategy;
import org.testcontainers.containers.wait.strategy.AbstractWaitStrategy;
import org.testcontainers.utility.DockerImageName;
import org.testcontainers.utility.MountableFile;
import redis.clients.jedis.HostAndPort;

/** A server in a container. */
final class ContainerServer implements ServerHandle {
    private static final int PORT = 6379;
    private static final int READABLE_BY_ALL = 0b110_100_100;
    private static final Duration PORT_DELAY = Duration.ofSeconds(2);

    /** What a shell would report for SIGKILL, which is how an engine ends a container that it removes. */
    private static final int REMOVED = 137;

    private final GenericContainer<?> container;
    private final ContainerAccess access;
    private final ContainerLog log = new ContainerLog();

    /**
     * A random name to which this server's LOLWUT is renamed, to prove that a connection has reached it. The container
     * engine owns the port, so only a reply can prove that, and CONFIG may be disabled.
     */
    private final String ownCommand = "xcheck-" + UUID.randomUUID();

    private volatile HostAndPort address = new HostAndPort("", 0);
    private String id = "";
    private boolean closed;

    ContainerServer(DockerImageName image, List<String> serverArgs, ContainerAccess access, List<String> lastFlags) {
        this.access = access;
        List<String> flags = ServerFlags.of(serverArgs, "--bind 0.0.0.0 --protected-mode no --port " + PORT);
        flags.addAll(List.of("--rename-command", "LOLWUT", ownCommand));
        flags.addAll(access.flags());
        flags.addAll(lastFlags);
        PortBinding binding = new PortBinding(Ports.Binding.bindIp(access.publishedOn()), ExposedPort.tcp(PORT));
        // Testcontainers is told of no port and waits for nothing, or a bad flag would cost its whole timeout.
        container = new GenericContainer<>(image)
                .withCommand(flags.toArray(String[]::new))
                .withNetwork(Network.SHARED)
                .withCreateContainerCmdModifier(create -> {
                    HostConfig host = Objects.requireNonNull(create.getHostConfig());
                    create.withExposedPorts(binding.getExposedPort());
                    host.withPortBindings(binding).withPublishAllPorts(false);
                })
                .withStartupCheckStrategy(new NoCheck())
                .waitingFor(new NoWait());
    }

    synchronized void start() {
        try {
            ShutdownHook.track(this);
            container.start();
            id = container.getContainerId();
            attach();
        } catch (RuntimeException e) {
            close();
            throw new NoServerException("cannot start a container: " + reason(e), e);
        }
    }

    private void attach() {
        log.follow(docker(), id);
        // An engine can take a moment to publish the port. A container that has exited has none.
        Polling.until(PORT_DELAY, () -> {
            InspectContainerResponse state = inspect();
            Ports ports = state.getNetworkSettings().getPorts();
            Ports.Binding[] published =
                    ports == null ? null : ports.getBindings().get(ExposedPort.tcp(PORT));
            if (published == null || published.length == 0) {
                return !isRunning(state);
            }
            address = new HostAndPort(access.host(), Integer.parseInt(published[0].getHostPortSpec()));
            return true;
        });
    }

    @Override
    public HostAndPort address() {
        return address;
    }

    @Override
    public Connection connect(Duration timeout) {
        return access.connect(address, timeout);
    }

    @Override
    public boolean isReachedBy(Pipeline connected) {
        connected.ping();
        return connected.ask(Bytes.list(ownCommand)) instanceof Reply.Bulk;
    }

    @Override
    public synchronized HostAndPort peerAddress() {
        try {
            var networks = inspect().getNetworkSettings().getNetworks().values();
            return new HostAndPort(networks.iterator().next().getIpAddress(), PORT);
        } catch (RuntimeException e) {
            throw new ServerFaultException(ServerFaultException.Kind.LOST, "has no address on the containers' network");
        }
    }

    @Override
    public synchronized void restart() {
        try {
            docker().stopContainerCmd(id).withTimeout(0).exec();
            log.awaitEnd();
            docker().startContainerCmd(id).exec();
            attach();
        } catch (RuntimeException e) {
            throw new NoServerException("cannot restart a container: " + reason(e), e);
        }
    }

    @Override
    public synchronized OptionalInt exitStatus() {
        try {
            InspectContainerResponse state = inspect();
            if (isRunning(state)) {
                return OptionalInt.empty();
            }
            log.awaitEnd();
            return OptionalInt.of(Objects.requireNonNullElse(state.getState().getExitCodeLong(), 0L)
                    .intValue());
        } catch (NotFoundException e) {
            return OptionalInt.of(REMOVED);
        } catch (RuntimeException e) {
            throw new NoServerException("lost the container engine: " + reason(e), e);
        }
    }

    @Override
    public void copyIn(Path file, String folder, String name) {
        container.copyFileToContainer(MountableFile.forHostPath(file, READABLE_BY_ALL), folder + "/" + name);
    }

    @Override
    public String takeLog() {
        return log.take();
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            // The engine's client gives up at once in a thread that is interrupted.
            boolean interrupted = Thread.interrupted();
            container.stop();
            ShutdownHook.forget(this);
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static boolean isRunning(InspectContainerResponse state) {
        return Objects.equals(state.getState().getRunning(), true);
    }

    private InspectContainerResponse inspect() {
        return docker().inspectContainerCmd(id).exec();
    }

    private DockerClient docker() {
        return container.getDockerClient();
    }

    /** The engine's own words, which Testcontainers wraps several times. */
    static String reason(Throwable failure) {
        Throwable cause = failure.getCause();
        return cause != null ? reason(cause) : new ServerLog(String.valueOf(failure.getMessage())).tail(1);
    }

    private static final class NoCheck extends StartupCheckStrategy {
        @Override
        public StartupStatus checkStartupState(DockerClient docker, String containerId) {
            return StartupStatus.SUCCESSFUL;
        }

        @Override
        public boolean waitUntilStartupSuccessful(DockerClient docker, String containerId) {
            return true;
        }
    }

    private static final class NoWait extends AbstractWaitStrategy {
        @Override
        protected void waitUntilReady() {}
    }
}
