package dev.xcheck.result;

import java.util.List;

/** Is told of a run's progress. */
public interface RunListener {
    RunListener SILENT = new RunListener() {};

    /** The server is up and has been probed. */
    default void started(ServerDescription server) {}

    default void progressed(double seconds, RunStats stats, List<Finding> findings) {}
}
