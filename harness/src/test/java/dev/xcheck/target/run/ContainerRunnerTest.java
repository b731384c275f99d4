package dev.xcheck.target.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.exception.NotFoundException;
import com.github.dockerjava.api.model.Container;
import com.github.dockerjava.api.model.ContainerPort;
import dev.xcheck.campaign.Runs;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.Verdict;
import dev.xcheck.target.TestServers;
import dev.xcheck.target.launch.ContainerAccess;
import dev.xcheck.target.launch.ContainerLauncher;
import dev.xcheck.target.launch.Launcher;
import dev.xcheck.target.launch.ServerHandle;
import dev.xcheck.target.resp.Connection;
import dev.xcheck.target.resp.Pipeline;
import dev.xcheck.target.resp.Pipelining;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.Network;

class ContainerRunnerTest extends RunnerContract {
    @Override
    String targetName() {
        return "docker:redis:8.2";
    }

    @Test
    void namesTheImageAndItsDigest() {
        assertThat(runner.server().source()).isEqualTo("image redis:8.2");
        assertThat(runner.server().digest().orElseThrow()).matches("sha256:\\p{XDigit}{64}");
    }

    @Test
    void publishesOnLoopbackOnlyAndIsRemovedWhenClosed() {
        DockerClient docker = DockerClientFactory.instance().client();
        String id;
        try (ServerHandle server = TestServers.target(targetName()).launcher().launch()) {
            Container container = docker.listContainersCmd().exec().stream()
                    .filter(listed -> published(listed).stream()
                            .anyMatch(port ->
                                    port.getPublicPort() == server.address().getPort()))
                    .findFirst()
                    .orElseThrow();
            assertThat(published(container)).extracting(ContainerPort::getIp).containsOnly("127.0.0.1");
            id = container.getId();
        }
        assertThatExceptionOfType(NotFoundException.class)
                .isThrownBy(() -> docker.inspectContainerCmd(id).exec());
    }

    @Test
    void tellsItsOwnServerFromAnother() {
        Launcher launcher = TestServers.target(targetName()).launcher();
        try (ServerSession own = ServerSession.start(launcher, ServerTarget.TIMEOUT, Pipelining.PIPELINED);
                ServerSession other = ServerSession.start(launcher, ServerTarget.TIMEOUT, Pipelining.PIPELINED)) {
            assertThat(own.server().isReachedBy(own.control())).isTrue();
            assertThat(own.server().isReachedBy(other.control())).isFalse();
        }
    }

    /** Containers reach the engine's host at their network's gateway, as a dev container does. */
    @Test
    void isGatedAtAnAddressOtherThanLoopbackAndRefusesAClientWithoutThePassword() throws IOException {
        ContainerLauncher usual =
                (ContainerLauncher) TestServers.target(targetName()).launcher();
        String gateway = DockerClientFactory.instance()
                .client()
                .inspectNetworkCmd()
                .withNetworkId(Network.SHARED.getId())
                .exec()
                .getIpam()
                .getConfig()
                .get(0)
                .getGateway();
        Launcher remote =
                new ContainerLauncher(usual.image(), usual.digest(), List.of(), ContainerAccess.at(gateway), List.of());
        try (ServerSession own = ServerSession.start(remote, ServerTarget.TIMEOUT, Pipelining.PIPELINED);
                Connection stranger = new Connection(own.server().address(), ServerTarget.TIMEOUT)) {
            assertThat(own.server().address().getHost()).isEqualTo(gateway);
            assertThat(new Pipeline(stranger, Pipelining.PIPELINED)
                            .ask(Bytes.list("DBSIZE"))
                            .toString())
                    .contains("NOAUTH");
        }
        RunResult run = Runs.gate(new ServerTarget(remote), Runs.options());
        assertThat(run.verdict()).isEqualTo(Verdict.PASS);
        assertThat(run.untested()).noneMatch(line -> line.contains("replica"));
    }

    private static List<ContainerPort> published(Container container) {
        return Arrays.stream(container.getPorts())
                .filter(port -> port.getPublicPort() != null)
                .toList();
    }
}
