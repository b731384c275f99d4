package dev.xcheck.result;

import java.util.List;

/** Is told of a run's progress. */
public interface RunListener {
    RunListener SILENT = new RunListener() {};

    /** The server is up and has been probed. */
    default void started(ServerDescription server) {}

    /** What is being done, where that can take long and gives nothing to count yet. */
    default void working(String what) {}

    default void progressed(double seconds, RunStats stats, List<Finding> findings) {}
}
