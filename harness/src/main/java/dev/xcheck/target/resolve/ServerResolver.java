package dev.xcheck.target.resolve;

import dev.xcheck.io.IoTask;
import dev.xcheck.target.NoServerException;
import dev.xcheck.target.launch.Launcher;
import dev.xcheck.target.launch.PathPrograms;
import dev.xcheck.target.launch.ProcessLauncher;
import dev.xcheck.target.run.ServerTarget;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Tries each way to get a release in turn, and remembers why those that failed did. */
final class ServerResolver {
    private static final VersionSpec DEFAULT = new VersionSpec("redis", "8.2");

    private static final String IMAGE = "container";
    private static final String PATH = "PATH";
    private static final String CONDA = "conda-forge";

    /** The container engine. */
    interface Images {
        Launcher get(String image) throws IOException;
    }

    private final Images images;
    private final PathPrograms programs;
    private final CondaForge conda;
    private final List<String> serverArgs;
    private final Map<String, String> obstacles = new LinkedHashMap<>();

    ServerResolver(Images images, PathPrograms programs, CondaForge conda, List<String> serverArgs) {
        this.images = images;
        this.programs = programs;
        this.conda = conda;
        this.serverArgs = serverArgs;
    }

    ServerTarget named(VersionSpec wanted) {
        return new ServerTarget(exactly(wanted).orElseThrow(() -> noServer(wanted)));
    }

    /** The default release or, failing that, a stand-in for it. */
    ServerTarget byDefault() {
        return exactly(DEFAULT).map(ServerTarget::new).orElseGet(() -> {
            Optional<String> why = Optional.of("It stands in for " + DEFAULT + ", which cannot be had here");
            return attempt(CONDA, () -> fromConda(conda.lineAfter(DEFAULT)))
                    .or(() -> attempt(PATH, () -> onPath("Redis or Valkey", server -> true)))
                    .map(standIn -> new ServerTarget(standIn, why))
                    .orElseThrow(() -> noServer(DEFAULT));
        });
    }

    private Optional<Launcher> exactly(VersionSpec wanted) {
        return attempt(IMAGE, () -> images.get(wanted.image()))
                .or(() -> attempt(PATH, () -> onPath(wanted.toString(), server -> wanted.matches(server.release()))))
                .or(() -> attempt(CONDA, () -> fromConda(wanted)));
    }

    private Launcher onPath(String what, Predicate<PathPrograms.Installed> suits) throws IOException {
        PathPrograms.Installed server =
                programs.servers().filter(suits).findFirst().orElseThrow(() -> new IOException("it has no " + what));
        return ProcessLauncher.ofRedis("program " + server.program(), server.program(), serverArgs);
    }

    private Launcher fromConda(VersionSpec wanted) throws IOException {
        return ProcessLauncher.ofRedis(CONDA, conda.get(wanted).program(), serverArgs);
    }

    private Optional<Launcher> attempt(String way, IoTask<Launcher> task) {
        try {
            return Optional.of(task.run());
        } catch (IOException e) {
            // A subclass's message is often just the name of a file.
            obstacles.put(way, e.getClass() == IOException.class ? String.valueOf(e.getMessage()) : e.toString());
            return Optional.empty();
        }
    }

    private NoServerException noServer(VersionSpec wanted) {
        String tried = obstacles.entrySet().stream()
                .map(obstacle -> "  " + obstacle.getKey() + ": " + obstacle.getValue() + "\n")
                .collect(Collectors.joining());
        return new NoServerException("cannot get " + wanted + " in any of these ways:\n" + tried
                + "Start Docker or Podman, install micromamba, or name a server with --target exec:PATH.");
    }
}
