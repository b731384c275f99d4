package dev.xcheck.tools.paste;

import static java.util.stream.Collectors.toSet;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Step;
import dev.xcheck.script.TransactionTracker;
import dev.xcheck.tools.paste.ParsedCommand.Place;
import dev.xcheck.tools.paste.ReaderNotes.Reason;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The commands found so far, and the state of the connection that they went through. */
final class ParsedCommands {
    private static final int NONE = -1;

    private final ReaderNotes notes;
    private final MarkdownLists listItems = new MarkdownLists();
    private final List<ParsedCommand> parsed = new ArrayList<>();
    /** Stands for a command that cannot be read, which has its part in EXEC's reply all the same. */
    private static final Step.Command UNREADABLE = Step.Command.of("");

    /** Its positions are indexes of parsed commands, or {@link #NONE} for those that were not kept. */
    private final TransactionTracker transactions = new TransactionTracker();

    private List<Integer> answeredByLast = List.of();
    private int last = NONE;
    private int database;
    private boolean inCluster;
    private Protocol protocol = Protocol.RESP2;

    ParsedCommands(ReaderNotes notes) {
        this.notes = notes;
    }

    MarkdownLists listItems() {
        return listItems;
    }

    void select(int number) {
        database = number;
    }

    void speak(Protocol spoken) {
        protocol = spoken;
    }

    /** Whether the text speaks to a node of a cluster. */
    boolean inCluster() {
        return inCluster;
    }

    Protocol protocol() {
        return protocol;
    }

    void add(int line, Place place, List<Bytes> words) {
        add(new ParsedCommand(line, place, database, words, ParsedCommand.UNTIMED, null));
    }

    void add(ParsedCommand command) {
        String name = command.words().get(0).keyword();
        String argument = command.words().size() > 1 ? command.words().get(1).chars() : "";
        last = NONE;
        if (name.equals("SELECT") && argument.matches("\\d{1,9}")) {
            select(Integer.parseInt(argument));
        } else if (name.equals("HELLO") && argument.equals("3")) {
            speak(Protocol.RESP3);
        } else if (name.equals("CLUSTER")) {
            inCluster = true;
        } else if (StepTranslation.mayMatter(command.words())) {
            keep(command);
        } else {
            notes.add(Reason.UNCHECKED, command.line(), name);
        }
        follow(new Step.Command(0, command.words()));
    }

    /** A command went by that cannot be read. The reply that follows is not the last command's. */
    void skip() {
        last = NONE;
        follow(UNREADABLE);
    }

    static void checkCount(int count) {
        if (count > ScriptReader.MAX_STEPS) {
            throw new UnreadableInputException(
                    "there are more than " + ScriptReader.MAX_STEPS + " steps",
                    "keep only the lines about the keys that matter");
        }
    }

    private void keep(ParsedCommand command) {
        checkCount(parsed.size() + 1);
        last = parsed.size();
        parsed.add(command);
    }

    private void follow(Step.Command command) {
        answeredByLast = transactions.answeredBy(command);
        transactions.follow(
                command, last, Optional.<Reply>of(Reply.Status.QUEUED).filter(queued -> transactions.isOpen(0)));
    }

    /** The last command was answered with an ID. */
    void answered(String id) {
        record(last, id);
    }

    /** The last command was answered with a list that has an ID at this place, from 1. It counts only for EXEC. */
    void answered(int item, String id) {
        if (item >= 1 && item <= answeredByLast.size()) {
            record(answeredByLast.get(item - 1), id);
        }
    }

    private void record(int index, String id) {
        if (index != NONE && parsed.get(index).madeId() == null) {
            parsed.set(index, parsed.get(index).withMadeId(id));
        }
    }

    /** The commands that become steps. Call this when the whole file has been read. */
    List<ParsedCommand> chosen() {
        Set<Place> places = trustedPlaces();
        Predicate<ParsedCommand> talk = listItems.talk(parsed);
        List<ParsedCommand> chosen = new ArrayList<>();
        for (ParsedCommand command : parsed) {
            Place place = command.place();
            if (!places.contains(place)) {
                notes.add(whyNot(place), command.line());
            } else if (talk.test(command)) {
                notes.add(Reason.MENTION, command.line());
            } else {
                chosen.add(command);
                if (place == Place.DOUBTFUL) {
                    notes.add(Reason.MALFORMED, command.line());
                }
            }
        }
        return chosen;
    }

    private Set<Place> trustedPlaces() {
        Set<Place> places = EnumSet.of(Place.STEPS);
        if (!notes.has(Reason.TEXT)) {
            places.add(Place.DOUBTFUL);
        }
        // The actual outcome mostly repeats a step, but some reports give their last steps only there.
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

    private static Reason whyNot(Place place) {
        return switch (place) {
            case DOUBTFUL -> Reason.PROSE;
            case MENTION -> Reason.MENTION;
            default -> Reason.OUTCOME;
        };
    }
}
