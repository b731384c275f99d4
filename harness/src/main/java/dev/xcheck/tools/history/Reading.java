package dev.xcheck.tools.history;

import dev.xcheck.model.reply.Protocol;
import dev.xcheck.script.Simulation;
import java.util.List;

/**
 * The steps that do what a text's commands did.
 *
 * @param start the time of the first step, in Unix milliseconds
 */
public record Reading(List<SourcedStep> steps, long start) {
    /** How a log's time is to pass. */
    public enum Clock {
        /** As logged, which costs a simulation nothing. */
        LOGGED,
        /** Hardly at all: the script gets the same course by other means, however fast a server runs it. */
        COMPRESSED
    }

    public static Reading of(List<SourcedStep> commands, Protocol protocol, Clock clock, ReaderNotes notes) {
        if (commands.stream().allMatch(command -> command.source().log() == null)) {
            List<SourcedStep> steps = AutoIds.tie(commands, notes);
            PastedReplies.compare(steps, protocol, notes);
            return new Reading(steps, Simulation.START);
        }
        List<SourcedStep> steps =
                AutoIds.tie(IdempotentAdds.asPlainAdds(LoggedKeys.ofStreams(commands, notes), notes), notes);
        Reading replay = LogReplay.of(steps, clock, notes);
        PastedReplies.compare(replay.steps(), protocol, notes);
        return replay;
    }
}
