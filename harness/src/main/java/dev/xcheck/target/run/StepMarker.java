package dev.xcheck.target.run;

import dev.xcheck.model.reply.Bytes;
import java.util.List;

/**
 * A message that xcheck publishes after each step. It reaches subscribers and replicas in order with the step's
 * effects.
 */
final class StepMarker {
    static final String CHANNEL = "xcheck-step";
    static final List<Bytes> COMMAND = Bytes.list("PUBLISH", CHANNEL, "");

    private StepMarker() {}
}
