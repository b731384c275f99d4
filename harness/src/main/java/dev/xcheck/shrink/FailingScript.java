package dev.xcheck.shrink;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Script;
import java.util.Set;

/**
 * A script that shows the failure.
 *
 * @param step the index of the step at which it does
 * @param keys those in which it does, if they are known
 */
public record FailingScript(Script script, int step, Set<Bytes> keys) {
    public FailingScript(Script script, int step) {
        this(script, step, Set.of());
    }
}
