package dev.xcheck.model.state;

import dev.xcheck.model.reply.Bytes;
import java.util.List;
import java.util.OptionalLong;

/**
 * A blocked read.
 *
 * @param words the command to run again, with each {@code $} replaced by the ID that it stood for
 * @param deadline when it times out; empty for never
 */
public record Wait(List<Bytes> words, List<Bytes> keys, boolean inGroup, OptionalLong deadline) {}
