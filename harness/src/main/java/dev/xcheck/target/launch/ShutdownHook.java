package dev.xcheck.target.launch;

import dev.xcheck.target.NoServerException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Ends the remaining servers when the JVM exits, and lets runners distinguish that from a crash. */
public final class ShutdownHook {
    private static final Set<ServerHandle> LIVE = new HashSet<>();
    private static volatile boolean begun;

    static {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(ShutdownHook::endAll, "xcheck-servers"));
        } catch (IllegalStateException alreadyExiting) {
            begun = true;
        }
    }

    private ShutdownHook() {}

    public static boolean begun() {
        return begun;
    }

    /** Call this before the server is started. */
    public static synchronized void track(ServerHandle server) {
        if (begun) {
            throw new NoServerException("interrupted");
        }
        LIVE.add(server);
    }

    public static synchronized void forget(ServerHandle server) {
        LIVE.remove(server);
    }

    private static void endAll() {
        begin().forEach(ServerHandle::close);
    }

    private static synchronized List<ServerHandle> begin() {
        begun = true;
        return List.copyOf(LIVE);
    }
}
