package dev.xcheck.check;

import dev.xcheck.model.reply.Bytes;
import java.util.List;

/**
 * A difference, and the command in whose reply it was seen.
 *
 * @param query the dump; empty for the step itself, or a command of its transaction
 */
record Observed(String command, List<Bytes> query, Difference difference) {
    String field() {
        return difference.field();
    }
}
