package dev.xcheck.target;

import java.nio.file.Path;
import java.util.List;

/** Starts a local program that takes {@code redis-server} flags. */
record ProcessLauncher(String source, Path program, List<String> serverArgs) implements Launcher {
    @Override
    public Server launch() {
        ProcessServer server = new ProcessServer(program, serverArgs);
        server.start();
        return server;
    }
}
