package dev.xcheck.target.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.exception.NotFoundException;
import com.github.dockerjava.api.model.Container;
import com.github.dockerjava.api.model.ContainerPort;
import dev.xcheck.target.TestServers;
import dev.xcheck.target.launch.Launcher;
import dev.xcheck.target.launch.ServerHandle;
import dev.xcheck.target.resp.Pipelining;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.testcontainers.DockerClientFactory;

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

    private static List<ContainerPort> published(Container container) {
        return Arrays.stream(container.getPorts())
                .filter(port -> port.getPublicPort() != null)
                .toList();
    }
}
