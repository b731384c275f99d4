package dev.xcheck.script;

import dev.xcheck.model.call.Signal;
import dev.xcheck.model.reply.Bytes;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/**
 * What a server did in one step, beside its reply and its state. A part is empty if it was not observed.
 *
 * @param invalidated the keys of which a tracking client was told
 * @param commands what the server says of each command that was sent since the last observation
 */
public record ObservedEffects(
        Optional<List<Signal.Notification>> events,
        Optional<Invalidated> invalidated,
        Optional<Propagated> propagated,
        List<CommandInfo> commands,
        Optional<Usage> usage) {
    public static final ObservedEffects NONE =
            new ObservedEffects(Optional.empty(), Optional.empty(), Optional.empty(), List.of(), Optional.empty());

    /** The answers to MEMORY USAGE for the key that a step trims or copies, and for what it has made of that. */
    public record Usage(Trace.Observation before, Trace.Observation after) {}

    /** With {@code everything}, the client was told to drop all keys, as after a flush. */
    public record Invalidated(Set<Bytes> keys, boolean everything) {}

    /**
     * The replication stream.
     *
     * @param commands with MULTI and EXEC, and each between two SELECTs if it is not for database 0
     * @param changes how far the server's change counter has moved; empty if a save may have reset it
     */
    public record Propagated(List<List<Bytes>> commands, OptionalLong changes) {}

    /** The answers to COMMAND GETKEYSANDFLAGS and COMMAND INFO for the command of a step. */
    public record CommandInfo(int step, Trace.Observation keys, Trace.Observation flags) {}
}
