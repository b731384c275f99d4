package dev.xcheck.tools.record;

import dev.xcheck.script.BadInputException;
import dev.xcheck.target.external.ExternalServer;
import dev.xcheck.target.launch.Launcher;

/** Keeps what loads or watches a whole server away from one that is only lent. */
final class StartedServers {
    private StartedServers() {}

    static Launcher of(Launcher launcher, String purpose) {
        if (launcher instanceof ExternalServer) {
            throw new BadInputException("xcheck starts a server " + purpose + ", so --target cannot be a URL");
        }
        return launcher;
    }
}
