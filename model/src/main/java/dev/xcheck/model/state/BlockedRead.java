package dev.xcheck.model.state;

import dev.xcheck.model.reply.Bytes;
import java.util.List;
import java.util.Optional;

/**
 * A blocked read.
 *
 * @param words the command to run again, with each {@code $} replaced by the ID that it stood for
 * @param deadline when it times out; {@link Long#MAX_VALUE} for never
 * @param claiming what it would claim; empty without CLAIM
 */
public record BlockedRead(
        List<Bytes> words, List<Bytes> keys, boolean inGroup, long deadline, Optional<Claiming> claiming) {
    /** A reader that has waited since some time for records of this group to have been idle so long. */
    public record Claiming(Bytes group, long minIdle, long since) {}
}
