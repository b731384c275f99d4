package dev.xcheck.tools.paste;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toSet;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import dev.xcheck.tools.history.ReaderNotes;
import dev.xcheck.tools.history.ReaderNotes.Reason;
import dev.xcheck.tools.paste.ParsedCommand.Place;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Chooses the steps among the commands that a text has, and notes what it leaves out. */
record StepChoice(List<ParsedCommand> parsed, BitSet listItems, ReaderNotes notes) {
    List<ParsedCommand> chosen() {
        Set<Place> places = trustedPlaces();
        // "- MULTI" and "- DEL removes it" are whole commands. A list beside a log explains its lines.
        boolean listsSteps = parsed.stream().allMatch(one -> one.source().log() == null || listItems.get(one.line()))
                && parsed.stream()
                        .anyMatch(one ->
                                listItems.get(one.line()) && one.place() == Place.STEPS && one.isStreamCommand());
        Predicate<ParsedCommand> isTalk = one -> listItems.get(one.line())
                && one.place() != Place.EMBEDDED
                && (one.place() == Place.DOUBTFUL || !listsSteps);
        Map<Boolean, List<ParsedCommand>> byChoice =
                parsed.stream().collect(partitioningBy(one -> places.contains(one.place()) && !isTalk.test(one)));
        List<ParsedCommand> chosen = withoutRepeatedBlocks(requireNonNull(byChoice.get(true)));
        chosen.stream()
                .filter(one -> one.place() == Place.DOUBTFUL)
                .forEach(one -> notes.add(Reason.MALFORMED, one.line()));
        Set<List<Bytes>> run = chosen.stream()
                .filter(one -> one.source().log() == null)
                .map(ParsedCommand::words)
                .collect(toSet());
        Set<Bytes> keys = chosen.stream().flatMap(one -> one.keys().stream()).collect(toSet());
        for (ParsedCommand left : requireNonNull(byChoice.get(false))) {
            notes.add(isTalk.test(left) ? Reason.MENTION : whyNot(left, run, keys), left.line());
        }
        return chosen;
    }

    private Set<Place> trustedPlaces() {
        Set<Place> places = EnumSet.of(Place.STEPS);
        if (!notes.has(Reason.TEXT)) {
            places.add(Place.DOUBTFUL);
        } // The actual outcome mostly repeats a step, but some reports give their last steps only there.
        Set<List<Bytes>> outcome = wordsAt(Place.ACTUAL);
        if (!outcome.isEmpty() && !wordsAt(Place.STEPS).containsAll(outcome)) {
            places.add(Place.ACTUAL);
        } else if (parsed.stream().noneMatch(command -> command.place() == Place.STEPS)) {
            places.add(wordsAt(Place.MENTION).isEmpty() ? Place.EXPECTED : Place.MENTION);
        }
        return places;
    }

    private Set<List<Bytes>> wordsAt(Place place) {
        return parsed.stream()
                .filter(command -> command.place() == place)
                .map(ParsedCommand::words)
                .collect(toSet());
    }

    /** A block that begins as an earlier one does may be another run of the same script, as on another release. */
    private List<ParsedCommand> withoutRepeatedBlocks(List<ParsedCommand> commands) {
        Map<Integer, List<List<Bytes>>> blocks = commands.stream()
                .filter(one -> one.block() > 0)
                .collect(groupingBy(
                        ParsedCommand::block,
                        TreeMap::new,
                        Collectors.mapping(ParsedCommand::words, Collectors.toList())));
        Set<Integer> repeated = new HashSet<>();
        blocks.entrySet().stream()
                .findFirst()
                .ifPresent(first -> blocks.forEach((line, block) -> {
                    boolean same = block.equals(first.getValue());
                    if (line > first.getKey()
                            && block.get(0).equals(first.getValue().get(0))
                            && CommandRecognizer.isStreamCommand(block.get(0))) {
                        Stream.of(first.getKey(), line)
                                .forEach(fence -> notes.add(
                                        same && blocks.size() == 2 ? Reason.REPEATED : Reason.SECOND_RUN, fence));
                        if (same && blocks.size() == 2) {
                            repeated.add(line);
                        }
                    }
                }));
        return commands.stream().filter(one -> !repeated.contains(one.block())).toList();
    }

    /** A stream command that is left out is a doubt if it is more than a mention, and no step does the same. */
    private static Reason whyNot(ParsedCommand left, Set<List<Bytes>> run, Set<Bytes> keys) {
        boolean isConcrete = left.block() > 0
                || left.keys().stream().anyMatch(keys::contains)
                || (CommandRecognizer.isWhole(left.words())
                        && CommandSpecs.roles(left.words()).contains(Role.ID));
        boolean isMissed =
                left.isStreamCommand() && isConcrete && !(left.place() != Place.EMBEDDED && run.contains(left.words()));
        return switch (left.place()) {
            case MENTION -> Reason.MENTION;
            case EMBEDDED -> isMissed ? Reason.CALL : Reason.MENTION;
            case DOUBTFUL ->
                isMissed && left.words().stream().noneMatch(word -> word.chars().matches("[a-z]+[.,]"))
                        ? Reason.CALL
                        : Reason.PROSE;
            default -> isMissed ? Reason.CALL : Reason.OUTCOME;
        };
    }
}
