package dev.xcheck.tools.paste;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Step;
import dev.xcheck.script.TransactionTracker;
import dev.xcheck.tools.history.ReaderNotes;
import dev.xcheck.tools.history.ReaderNotes.Reason;
import dev.xcheck.tools.history.Source;
import dev.xcheck.tools.paste.ParsedCommand.Place;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The commands found so far, and the state of the connection that they went through. */
final class ParsedCommands {
    private static final int NONE = -1;

    private final ReaderNotes notes;
    private final BitSet listItems = new BitSet();
    private final List<ParsedCommand> parsed = new ArrayList<>();
    /** Stands for a command that cannot be read, which has its part in EXEC's reply all the same. */
    private static final Step.Command UNREADABLE = Step.Command.of("");

    /** Its positions are indexes of parsed commands, or {@link #NONE} for those that were not kept. */
    private final TransactionTracker transactions = new TransactionTracker();

    private List<Integer> answeredByLast = List.of();
    private int last = NONE;
    private int database;
    private boolean inCluster;
    private int block;
    private Source.@Nullable Logged typedAt;
    private Protocol protocol = Protocol.RESP2;

    ParsedCommands(ReaderNotes notes) {
        this.notes = notes;
    }

    void listItem(int line) {
        listItems.set(line);
    }

    /** A fence opens or closes on this line. */
    void fence(int line) {
        block = block == 0 ? line : 0;
    }

    boolean isFenced() {
        return block > 0;
    }

    /** The prompt shows this time of day. */
    void typedAt(long seconds) {
        typedAt = new Source.Logged("", 1_000_000 * (seconds + 1), 0);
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
        add(new ParsedCommand(place, block, database, words, Source.at(line, typedAt)));
    }

    /** Adds a command of an append-only file. */
    void addLogged(int line, List<Bytes> words) {
        add(new ParsedCommand(Place.STEPS, 0, database, words, Source.at(line, Source.Logged.UNTIMED)));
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
            notes.add(
                    name.equals("SLOWLOG") && command.source().log() == null
                            ? Reason.SLOWLOG
                            : name.matches("X[A-Z]{3,}") && command.place() == Place.STEPS
                                    ? Reason.CHANGING
                                    : Reason.UNCHECKED,
                    command.line(),
                    name);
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

    /** A line of the last command's reply. */
    void replied(String text) {
        change(last, source -> source.withReply(text));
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
        change(index, source -> source.withMadeId(id));
    }

    private void change(int index, UnaryOperator<Source> change) {
        if (index != NONE) {
            parsed.set(
                    index, parsed.get(index).with(change.apply(parsed.get(index).source())));
        }
    }

    /** The commands that become steps. Call this when the whole file has been read. */
    List<ParsedCommand> chosen() {
        return new StepChoice(parsed, listItems, notes).chosen();
    }
}
