package dev.xcheck.target.launch;

import dev.xcheck.text.TextFormat;
import java.util.ArrayList;
import java.util.List;

/** The command line of a server that xcheck starts. Of two equal flags, a server heeds the later. */
final class ServerFlags {
    private static final List<String> PREFERRED =
            TextFormat.words("--enable-debug-command yes --loglevel warning --appendfsync no"
                    // A crash ends at once, instead of testing all memory first.
                    + " --crash-memcheck-enabled no"
                    // The end of a rewrite or of a full sync is noticed only at the server's next tick.
                    + " --hz 500"
                    // Any other kind of full sync waits for a once-a-second timer, on Redis 7.0 or on Valkey.
                    + " --repl-diskless-sync no --repl-diskless-load swapdb");

    /** The server stays xcheck's child, logs where xcheck reads, saves only when it is told to, and needs no slots. */
    private static final List<String> REQUIRED = List.of(
            "--daemonize", "no", "--logfile", "", "--save", "", "--appendonly", "no", "--cluster-enabled", "no");

    /** A node on a loaded machine is not taken for dead, and one that gives its slots away stays a primary. */
    static final String IN_CLUSTER =
            "--cluster-enabled yes --cluster-node-timeout 120000 --cluster-allow-replica-migration no";

    private ServerFlags() {}

    /** The user's flags may override what xcheck prefers, but not what it relies on, such as the {@code place}. */
    static List<String> of(List<String> user, String place) {
        List<String> flags = new ArrayList<>(PREFERRED);
        flags.addAll(user);
        flags.addAll(REQUIRED);
        flags.addAll(TextFormat.words(place));
        return flags;
    }
}
