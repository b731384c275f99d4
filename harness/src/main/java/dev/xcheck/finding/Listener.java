package dev.xcheck.finding;

import java.util.List;

/** Hears of a run while it goes on. */
public interface Listener {
    Listener SILENT = new Listener() {};

    /** The server is up and has been probed. */
    default void started(Subject subject) {}

    default void progressed(double seconds, Tally tally, List<Finding> findings) {}
}
