package dev.xcheck.target.launch;

import java.nio.file.Path;
import java.util.List;

/** Starts a local program. In its arguments, {@link ProcessServer#PORT} and {@link ProcessServer#FOLDER} are set. */
public record ProcessLauncher(String source, Path program, List<String> arguments) implements Launcher {
    /** For a program that takes {@code redis-server} flags. */
    public static ProcessLauncher ofRedis(String source, Path program, List<String> serverArgs) {
        String place = "--bind %s --port %s --dir %s"
                .formatted(ProcessServer.LOOPBACK, ProcessServer.PORT, ProcessServer.FOLDER);
        return new ProcessLauncher(source, program, ServerFlags.of(serverArgs, place));
    }

    @Override
    public ServerHandle launch() {
        ProcessServer server = new ProcessServer(program, arguments);
        server.start();
        return server;
    }
}
