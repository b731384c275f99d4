package dev.xcheck.script;

import dev.xcheck.model.call.WokenClient;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.DatabaseKey;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * All that a server answered to a script.
 *
 * @param script as it ran. At the portable level it has a DEL after each step that has spoiled a stream
 * @param exchanges one for each step, in order; fewer after a fault
 * @param copies one for each step that makes a copy, and for each of the script's final checks
 */
public record Trace(
        Script script, List<Exchange> exchanges, List<Copy> copies, Optional<Fault> fault, Residue residue) {
    public Trace(Script script, List<Exchange> exchanges, List<Copy> copies, Optional<Fault> fault) {
        this(script, exchanges, copies, fault, new Residue(0, Map.of()));
    }

    public Trace leaking(long bytes) {
        return new Trace(script, exchanges, copies, fault, new Residue(bytes, residue.inSlot()));
    }

    public boolean hangs() {
        return fault.filter(seen -> seen.kind() == Fault.Kind.HANG).isPresent();
    }

    /** For a long script, ever longer first parts of the trace, each of which is far quicker to check than the next. */
    public Stream<Trace> beginnings() {
        return IntStream.iterate(
                        StateQueries.LONG_SCRIPT + 1, steps -> steps < exchanges.size() / 2, steps -> 4 * steps)
                .mapToObj(steps -> new Trace(
                        script.first(steps).withSettings(script.settings().withFinalChecks(Set.of())),
                        exchanges.subList(0, steps),
                        copies.stream().filter(copy -> copy.step() < steps).toList(),
                        Optional.empty()));
    }

    /** The trace as if the script had ended after so many steps. The steps that are cut off must make no copy. */
    public Trace upTo(int steps) {
        return new Trace(
                script.first(steps),
                exchanges.subList(0, Math.min(steps, exchanges.size())),
                copies,
                fault.filter(blamed -> blamed.step() < steps),
                residue);
    }

    /**
     * What is left once the script's keys are gone.
     *
     * @param leakedBytes by how much the server's memory grows with each run of the script
     * @param inSlot by how much each statistic of the keys' slot has changed, if the script has emptied it again
     */
    public record Residue(long leakedBytes, Map<String, Long> inSlot) {}

    /**
     * What one step did.
     *
     * @param reply empty if the client blocked, and for a step that is no command
     * @param woken what blocked clients were sent by the end of this step, timeouts included. If the step's own
     *     client was still blocked, it was first released as by a timeout, and is among them
     * @param state the answers to this step's {@link StateQueries}
     * @param clock the server's clock before the step and after its dumps
     * @param closed whether the server closed the client's connection after an error reply
     */
    public record Exchange(
            Optional<Reply> reply,
            List<WokenClient> woken,
            List<Observation> state,
            Span clock,
            boolean closed,
            ObservedEffects effects) {
        public Exchange(Optional<Reply> reply, List<WokenClient> woken, List<Observation> state, Span clock) {
            this(reply, woken, state, clock, false, ObservedEffects.NONE);
        }

        /** Whether the queries of state have found no such key. */
        public boolean showsAsGone(DatabaseKey key) {
            return state.contains(
                            new Observation(key.database(), Bytes.list("PEXPIRETIME", key.name()), Reply.Int.of(-2)))
                    || state.contains(
                            new Observation(Bytes.list("TYPE", key.name()), new Reply.Status(Bytes.of("none"))));
        }
    }

    /** A read-only command that xcheck sent to see the state, and its answer. */
    public record Observation(int database, List<Bytes> query, Reply reply) {
        public Observation(List<Bytes> query, Reply reply) {
            this(0, query, reply);
        }
    }

    /** Unix milliseconds, both ends included. */
    public record Span(long earliest, long latest) {
        public boolean contains(long time) {
            return time >= earliest && time <= latest;
        }
    }

    /**
     * The dumps of an original, and of the copy that was made of it at or after a step.
     *
     * @param end the server's clock once the copy had been read
     * @param readers what each client got that was blocked while its slot migrated; empty if it stayed blocked
     */
    public record Copy(
            RoundTrip roundTrip,
            int step,
            List<Observation> original,
            List<Observation> copied,
            long end,
            Map<Integer, Optional<Reply>> readers) {
        public Copy(RoundTrip roundTrip, int step, List<Observation> original, List<Observation> copied, long end) {
            this(roundTrip, step, original, copied, end, Map.of());
        }
    }

    /**
     * The server died, froze or broke the protocol.
     *
     * @param step the step to blame; the last one if it happened in a final check
     * @param roundTrip what was being copied, if the fault came from that
     * @param cause one line that is the same whenever this fault recurs, with no address, process ID or line number
     * @param log the server's crash report, or else the end of its log
     */
    public record Fault(Kind kind, int step, Optional<RoundTrip> roundTrip, String cause, String log) {
        public enum Kind {
            /** It stopped answering. */
            HANG,
            /** An assertion or a sanitizer has named one bug, in the words of the cause. */
            ASSERTION,
            /** A reply was missing, surplus or malformed. */
            OUT_OF_STEP,
            /** It answers, but is so damaged that it cannot delete the script's keys. No step is to blame. */
            UNWRITABLE,
            /** It died, or refused to go on. */
            CRASH
        }
    }
}
