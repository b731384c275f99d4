package dev.xcheck.target.launch;

import dev.xcheck.text.TextFormat;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Starts a local program. In its arguments, {@link ProcessServer#PORT} and {@link ProcessServer#FOLDER} are set. */
public record ProcessLauncher(String source, Path program, List<String> arguments, boolean takesRedisFlags)
        implements Launcher {
    public ProcessLauncher(String source, Path program, List<String> arguments) {
        this(source, program, arguments, false);
    }

    /** For a program that takes {@code redis-server} flags. */
    public static ProcessLauncher ofRedis(String source, Path program, List<String> serverArgs) {
        String place = "--bind %s --port %s --dir %s"
                .formatted(ProcessServer.LOOPBACK, ProcessServer.PORT, ProcessServer.FOLDER);
        return new ProcessLauncher(source, program, ServerFlags.of(serverArgs, place), true);
    }

    @Override
    public Optional<Launcher> inCluster(List<String> flags) {
        List<String> all = Stream.of(
                        arguments,
                        TextFormat.words(ServerFlags.IN_CLUSTER + " --cluster-port " + ProcessServer.BUS_PORT),
                        flags)
                .flatMap(List::stream)
                .toList();
        return takesRedisFlags ? Optional.of(new ProcessLauncher(source, program, all)) : Optional.empty();
    }

    @Override
    public ServerHandle launch() {
        ProcessServer server = new ProcessServer(program, arguments);
        server.start();
        return server;
    }
}
