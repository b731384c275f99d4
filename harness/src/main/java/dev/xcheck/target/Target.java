package dev.xcheck.target;

/** A kind of server that scripts can run on. */
public interface Target {
    /**
     * Starts a server for one worker. Several threads may call this at once.
     *
     * @throws NoServerException if it cannot be had
     */
    Runner open();

    /** How many runners may be open at once. */
    default int maxRunners() {
        return Integer.MAX_VALUE;
    }
}
