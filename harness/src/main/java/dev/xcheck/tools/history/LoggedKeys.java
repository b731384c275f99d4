package dev.xcheck.tools.history;

import static java.util.stream.Collectors.toCollection;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.CommandFlag;
import dev.xcheck.script.syntax.Role;
import dev.xcheck.tools.history.ReaderNotes.Reason;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells which of the keys in a log matter, and which of those the log has not made itself. */
final class LoggedKeys {
    private LoggedKeys() {}

    /** The steps without the logged ones that touch no key of a stream. */
    static List<SourcedStep> ofStreams(List<SourcedStep> steps, ReaderNotes notes) {
        Set<Bytes> streams = steps.stream()
                .map(SourcedStep::step)
                .filter(LoggedKeys::isOfStream)
                .flatMap(step -> step.keys().stream())
                .collect(toCollection(HashSet::new));
        // A stream's key passes on to another by RENAME or COPY, and back in time to the one that it came from.
        List<List<Bytes>> pairs = steps.stream()
                .map(SourcedStep::step)
                .filter(step -> step.name().matches("RENAME|COPY"))
                .map(Step::keys)
                .toList();
        Stream.concat(
                        pairs.stream(),
                        IntStream.range(0, pairs.size()).mapToObj(back -> pairs.get(pairs.size() - 1 - back)))
                .filter(pair -> pair.stream().anyMatch(streams::contains))
                .forEach(streams::addAll);
        List<SourcedStep> kept = new ArrayList<>();
        for (SourcedStep one : steps) {
            List<Bytes> keys = one.step().keys();
            if (one.source().log() == null || keys.isEmpty() || keys.stream().anyMatch(streams::contains)) {
                kept.add(one);
            } else {
                notes.add(Reason.OTHER_KEYS, one.source().line());
            }
        }
        noteUnmade(kept, notes);
        return kept;
    }

    private static void noteUnmade(List<SourcedStep> steps, ReaderNotes notes) {
        Set<Bytes> keys = new HashSet<>();
        Set<Bytes> groups = new HashSet<>();
        for (SourcedStep one : steps) {
            if (one.step() instanceof Step.Command command && command.is(CommandFlag.MAKES_KEY)) {
                keys.addAll(command.keys());
                groups.addAll(command.words(Role.GROUP));
            }
        }
        for (SourcedStep one : steps) {
            if (one.source().log() != null
                    && one.step() instanceof Step.Command command
                    && isOfStream(command)
                    && !(keys.containsAll(command.keys()) && groups.containsAll(command.words(Role.GROUP)))) {
                notes.add(Reason.MIDDLE, one.source().line());
            }
        }
    }

    private static boolean isOfStream(Step step) {
        return step.name().startsWith("X");
    }
}
