package dev.xcheck.shrink;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Script;
import java.util.Optional;

/**
 * A script that shows the failure.
 *
 * @param step the index of the step at which it does
 * @param key the one in which it does, if that is known
 */
public record FailingScript(Script script, int step, Optional<Bytes> key) {
    public FailingScript(Script script, int step) {
        this(script, step, Optional.empty());
    }
}
