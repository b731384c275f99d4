package dev.xcheck.target.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.xcheck.model.reply.Reply;
import dev.xcheck.target.NoServerException;
import dev.xcheck.target.OwnersServer;
import dev.xcheck.target.TestServers;
import dev.xcheck.target.WatchedProgram;
import dev.xcheck.target.external.ForwardingServer;
import dev.xcheck.target.launch.Launcher;
import dev.xcheck.target.launch.ListeningSockets;
import dev.xcheck.target.launch.PathPrograms;
import dev.xcheck.target.launch.ProcessLauncher;
import dev.xcheck.target.launch.ProcessServer;
import dev.xcheck.target.launch.ServerHandle;
import dev.xcheck.target.resp.Pipeline;
import dev.xcheck.target.resp.Pipelining;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A server of the test's own, which holds a key, takes the port that xcheck has chosen. */
class TakenPortTest {
    @TempDir
    Path folder;

    private final List<OwnersServer> others = new ArrayList<>();

    @AfterEach
    void theOtherServersWereSentNothing() {
        try {
            for (OwnersServer other : others) {
                assertThat(other.session().info("commandstats")).containsOnlyKeys("cmdstat_config|resetstat");
                assertThat(Pipeline.text(other.call("GET kept"))).isEqualTo("precious");
            }
        } finally {
            others.forEach(OwnersServer::close);
        }
    }

    @Test
    void aStartMovesToAnotherPort() throws IOException {
        try (ServerSession session = start(launcher(List.of(1)))) {
            assertThat(others).hasSize(1);
            assertThat(session.control().call("DBSIZE")).isEqualTo(new Reply.Int(0));
        }
    }

    @Test
    void aRestartMovesToAnotherPortWithItsData() throws IOException {
        try (ServerSession session = start(launcher(List.of(2)))) {
            session.control().call("XADD", "s", "1-0", "f", "v");

            session.control().call("SAVE");
            session.restart();

            assertThat(others).hasSize(1);
            assertThat(session.control().call("XLEN", "s")).isEqualTo(new Reply.Int(1));
        }
    }

    @Test
    void thereIsNoServerIfEveryPortIsTaken() throws IOException {
        Launcher launcher = launcher(List.of(1, 2, 3));

        assertThatExceptionOfType(NoServerException.class)
                .isThrownBy(() -> start(launcher))
                .withMessageContaining("xcheck did not start");
    }

    @Test
    void aRestartThatFindsEveryPortTakenIsNoCrash() throws IOException {
        try (ServerSession session = start(launcher(List.of(2, 3, 4)))) {
            assertThatExceptionOfType(NoServerException.class)
                    .isThrownBy(session::restart)
                    .withMessageContaining("xcheck did not start");
        }
    }

    static Stream<ListeningSockets> systems() {
        return Stream.of(ListeningSockets.ofThisSystem(), new ListeningSockets.Lsof());
    }

    @ParameterizedTest
    @MethodSource("systems")
    void aSocketBelongsToItsProcessAndToThatOnesAncestors(ListeningSockets sockets) throws IOException {
        assumeTrue(!(sockets instanceof ListeningSockets.Lsof)
                || new PathPrograms(System.getenv("PATH"))
                        .named("lsof")
                        .findAny()
                        .isPresent());
        try (OwnersServer child = new OwnersServer();
                ServerSocket own = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            int port = child.session().server().address().getPort();
            ProcessHandle server = ProcessHandle.of(
                            Long.parseLong(child.session().info("server").get("process_id")))
                    .orElseThrow();

            assertThat(sockets.belongTo(server, port)).isTrue();
            assertThat(sockets.belongTo(ProcessHandle.current(), port)).isTrue();
            assertThat(sockets.belongTo(server, own.getLocalPort())).isFalse();
            assertThat(sockets.belongTo(server, ProcessServer.freePort())).isFalse();
        }
    }

    private static ServerSession start(Launcher launcher) {
        return ServerSession.start(launcher, ServerTarget.TIMEOUT, Pipelining.PIPELINED);
    }

    /** Starts servers as children of a script. The starts with these numbers, from 1, find their port taken. */
    private Launcher launcher(List<Integer> taken) throws IOException {
        Path script = folder.resolve("server");
        WatchedProgram.executable(script, """
                until [ -e '%s/may-bind-'"$1" ]; do sleep 0.01; done
                '%s' --bind 127.0.0.1 --port "$1" --dir "$2" --save ''
                exit $?
                """.formatted(folder, TestServers.program()));
        Launcher real = new ProcessLauncher("script", script, List.of(ProcessServer.PORT, ProcessServer.FOLDER));
        return new Launcher() {
            private int starts;

            @Override
            public String source() {
                return real.source();
            }

            @Override
            public ServerHandle launch() {
                ServerHandle server = real.launch();
                beforeItBinds(server);
                return new ForwardingServer(server) {
                    @Override
                    public void restart() {
                        super.restart();
                        beforeItBinds(server);
                    }
                };
            }

            private void beforeItBinds(ServerHandle server) {
                int port = server.address().getPort();
                if (taken.contains(++starts)) {
                    take(port);
                }
                try {
                    Files.writeString(folder.resolve("may-bind-" + port), "");
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
    }

    private void take(int port) {
        OwnersServer other = new OwnersServer();
        others.add(other);
        other.call("SET kept precious");
        other.call("CONFIG SET port " + port);
        other.call("CONFIG RESETSTAT");
    }
}
