package dev.xcheck.target.launch;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.command.InspectImageResponse;
import com.github.dockerjava.api.exception.NotFoundException;
import dev.xcheck.script.BadInputException;
import dev.xcheck.text.TextFormat;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.utility.DockerImageName;
import org.testcontainers.utility.ImageNameSubstitutor;

/** Starts containers of an image whose entry point takes {@code redis-server} flags, as the official ones do. */
public record ContainerLauncher(
        DockerImageName image,
        Optional<String> digest,
        List<String> serverArgs,
        ContainerAccess access,
        List<String> lastFlags)
        implements Launcher {
    /** Pulls the image if the engine lacks it. */
    public static Launcher of(String name, List<String> serverArgs, Consumer<String> progress) throws IOException {
        DockerImageName image = parse(name);
        DockerClient docker;
        ContainerAccess access;
        try {
            access = ContainerAccess.at(DockerClientFactory.instance().dockerHostIpAddress());
        } catch (RuntimeException e) {
            throw new IOException("no container engine is available", e);
        }
        try {
            docker = DockerClientFactory.instance().client();
        } catch (RuntimeException e) {
            throw new IOException(
                    "the container engine answers, but Testcontainers cannot set itself up there, as when it cannot pull or"
                            + " reach its reaper, Ryuk (TESTCONTAINERS_RYUK_DISABLED=true does without): "
                            + ContainerServer.reason(e),
                    e);
        }
        try {
            InspectImageResponse found =
                    fetch(docker, ImageNameSubstitutor.instance().apply(image), progress);
            return new ContainerLauncher(image, digest(found), serverArgs, access, List.of());
        } catch (RuntimeException e) {
            throw new IOException("cannot pull " + name + ": " + ContainerServer.reason(e), e);
        }
    }

    private static DockerImageName parse(String name) {
        try {
            DockerImageName image = DockerImageName.parse(name);
            image.assertValid();
            return image;
        } catch (IllegalArgumentException e) {
            throw new BadInputException("--target: '" + name + "' is not the name of an image");
        }
    }

    /** Left to itself, Testcontainers would try a registry that is out of reach for two minutes. */
    private static InspectImageResponse fetch(DockerClient docker, DockerImageName image, Consumer<String> progress) {
        String name = image.asCanonicalNameString();
        try {
            return docker.inspectImageCmd(name).exec();
        } catch (NotFoundException absent) {
            progress.accept("pulling " + name);
        }
        try {
            docker.pullImageCmd(image.getUnversionedPart())
                    .withTag(image.getVersionPart())
                    .start()
                    .awaitCompletion();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return docker.inspectImageCmd(name).exec();
    }

    /** An image that was built here has only an ID. */
    private static Optional<String> digest(InspectImageResponse image) {
        return Optional.ofNullable(image.getRepoDigests())
                .flatMap(digests -> digests.stream().findFirst())
                .map(digest -> digest.substring(digest.indexOf('@') + 1))
                .or(() -> Optional.ofNullable(image.getId()));
    }

    @Override
    public String source() {
        return "image " + image.asCanonicalNameString();
    }

    @Override
    public Optional<Launcher> inCluster(List<String> flags) {
        return Optional.of(new ContainerLauncher(
                image,
                digest,
                serverArgs,
                access,
                Stream.concat(TextFormat.words(ServerFlags.IN_CLUSTER).stream(), flags.stream())
                        .toList()));
    }

    @Override
    public ServerHandle launch() {
        ContainerServer server = new ContainerServer(image, serverArgs, access, lastFlags);
        server.start();
        return server;
    }
}
