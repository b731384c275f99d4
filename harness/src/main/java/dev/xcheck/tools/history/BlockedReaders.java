package dev.xcheck.tools.history;

import static java.util.Objects.requireNonNull;

import dev.xcheck.model.Model;
import dev.xcheck.model.Timer;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepText;
import dev.xcheck.tools.history.ReaderNotes.Reason;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * Gives each logged read that has to wait a client of its own, which waits until it is served. A read that was served
 * at once, or timed out, does the same without BLOCK.
 */
final class BlockedReaders {
    /** A server looks for timeouts after each client's commands, and else ten times a second. */
    private static final long TICK_MILLIS = 100;

    /** A read that a timer has served, by running it again at this time. */
    record Claim(long time, SourcedStep read) {}

    /** A read that is blocked on the model, and its place among the written steps. */
    private record Waiting(SourcedStep logged, int index) {}

    private final Model model;
    private final List<SourcedStep> written;
    private final Map<Integer, Waiting> waiting = new HashMap<>();

    BlockedReaders(Model model, List<SourcedStep> written) {
        this.model = model;
        this.written = written;
    }

    /** A client that is free, if the step is a logged read that may block. */
    OptionalInt clientFor(SourcedStep one, ReaderNotes notes) {
        if (one.source().log() == null || !(one.step() instanceof Step.Command command) || !command.mayBlock()) {
            return OptionalInt.empty();
        }
        OptionalInt client = IntStream.rangeClosed(1, StepText.MAX_CLIENT)
                .filter(number -> !model.isBlocked(number))
                .findFirst();
        if (client.isEmpty()) {
            notes.add(Reason.READERS, one.source().line());
        }
        client.stream()
                .filter(number -> model.databaseOf(number) != model.databaseOf(0))
                .forEach(number -> {
                    Step.Command select = new Step.Command(number, Bytes.list("SELECT", model.databaseOf(0)));
                    model.apply(number, select.words(), () -> 0);
                    written.add(new SourcedStep(select, Source.at(one.source().line(), null)));
                });
        return client;
    }

    /** Writes the command, which the model has played for the reader's client if there is one. */
    void write(SourcedStep logged, Step.Command command, OptionalInt reader) {
        if (reader.isPresent() && model.isBlocked(reader.getAsInt())) {
            waiting.put(reader.getAsInt(), new Waiting(logged, written.size()));
            List<Bytes> words = command.without("BLOCK");
            written.add(logged.with(new Step.Command(
                    reader.getAsInt(), Bytes.list(words.get(0), "BLOCK", 0, words.subList(1, words.size())))));
        } else {
            written.add(logged.with(
                    logged.source().log() != null && command.mayBlock()
                            ? command.withWords(command.without("BLOCK"))
                            : command));
        }
    }

    void served(Outcome outcome) {
        outcome.woken().forEach(client -> waiting.remove(client.client()));
    }

    /** Ends the wait of the first reader that has a record to claim by this time, and before its timeout. */
    Optional<Claim> nextClaim(long now) {
        Timer timer = model.timer();
        return waiting.keySet().stream()
                .filter(client -> timer.claimableAt(client) <= Math.min(now, timer.deadline(client)))
                .min(Comparator.comparingLong(timer::claimableAt))
                .map(client -> {
                    long time = timer.claimableAt(client);
                    SourcedStep logged = release(client).logged();
                    Step.Command read = (Step.Command) logged.step();
                    return new Claim(time, logged.with(read.withWords(read.without("BLOCK"))));
                });
    }

    /**
     * Ends the waits that were over when the server ran the next command. That includes the wait of its own connection.
     */
    void timeOut(long now, Source.Logged next) {
        long looked = Math.max(next.previousMicros() / 1000, now - TICK_MILLIS);
        waiting.entrySet().stream()
                .filter(reader -> model.timer().deadline(reader.getKey()) < looked
                        || requireNonNull(reader.getValue().logged().source().log())
                                .connection()
                                .equals(next.connection()))
                .map(Map.Entry::getKey)
                .toList()
                .forEach(this::release);
    }

    private Waiting release(int client) {
        Waiting read = requireNonNull(waiting.remove(client));
        model.timer().timeOut(client);
        Step.Command blocking = (Step.Command) written.get(read.index()).step();
        written.set(read.index(), read.logged().with(new Step.Command(0, blocking.without("BLOCK"))));
        return read;
    }
}
