package dev.xcheck.tools.export;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.Case.Header;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.text.EnumNames;
import dev.xcheck.tools.export.Instruction.Verb;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Gives the instructions that read the state, or a copy beside its original, and names their replies. */
final class StateReads {
    /** The names of two replies to a query that should be equal. */
    record Copy(RoundTrip roundTrip, List<Bytes> query, String original, String copied) {}

    static final String USAGE = "usage";
    static final String FIRST_STATE = "state1";

    private final Case stored;
    private final String prefix;
    private final Consumer<Instruction> instructions;
    private final List<Copy> copies = new ArrayList<>();
    private final Map<String, List<Bytes>> states = new LinkedHashMap<>();

    StateReads(Case stored, String prefix, Consumer<Instruction> instructions) {
        this.stored = stored;
        this.prefix = prefix;
        this.instructions = instructions;
    }

    List<Copy> copies() {
        return copies;
    }

    /** The queries of {@link #readState}, by the names of their replies. */
    Map<String, List<Bytes>> states() {
        return states;
    }

    void readState() {
        for (List<Bytes> query : queries(stored.script().keys())) {
            String reply = "state" + (states.size() + 1);
            states.put(reply, query);
            ask(reply, query);
        }
    }

    void readUsage(Bytes key) {
        send(USAGE, usage(key));
    }

    private List<Bytes> usage(Bytes key) {
        return Bytes.list("MEMORY", "USAGE", new Bytes(prefix + key.chars()), "SAMPLES", 0);
    }

    /** Reads the script's keys, makes the copy, and reads them there. */
    void readAround(RoundTrip roundTrip, List<Instruction> copying) {
        List<Copy> made = queries(stored.script().keys()).stream()
                .map(query -> newCopy(roundTrip, query))
                .toList();
        made.forEach(copy -> ask(copy.original(), copy.query()));
        copying.forEach(instructions);
        for (Copy copy : made) {
            if (roundTrip == RoundTrip.REPLICA) {
                instructions.accept(Instruction.of(Verb.ASK_REPLICA, copy.copied(), stored.database())
                        .with(ReproPlan.prefixed(prefix, copy.query())));
            } else {
                ask(copy.copied(), copy.query());
            }
        }
    }

    /** Reads both keys of a COPY. */
    void readBoth(Bytes source, Bytes destination) {
        List<Bytes> query = queries(List.of(source)).get(0);
        Copy copy = newCopy(RoundTrip.RESTORE, CommandSpecs.mapKeys(query, unused -> source));
        ask(copy.original(), copy.query());
        ask(copy.copied(), CommandSpecs.mapKeys(query, unused -> destination));
    }

    private Copy newCopy(RoundTrip roundTrip, List<Bytes> query) {
        int number = copies.size() + 1;
        Copy copy = new Copy(roundTrip, query, "original" + number, EnumNames.of(roundTrip) + number);
        copies.add(copy);
        return copy;
    }

    private List<List<Bytes>> queries(Collection<Bytes> dumped) {
        return stored.header(Header.QUERY)
                .map(query -> List.of(Quoting.split(Bytes.of(query))))
                .orElseGet(() -> StateQueries.whole(dumped));
    }

    private void ask(String reply, List<Bytes> query) {
        if (stored.script().usesDatabases()) {
            send("select", Bytes.list("SELECT", stored.database()));
        }
        send(reply, query.get(0).is("MEMORY") ? usage(query.get(2)) : ReproPlan.prefixed(prefix, query));
        if (stored.script().usesDatabases()) {
            send("select", Bytes.list("SELECT", 0));
        }
    }

    private void send(String reply, List<Bytes> words) {
        instructions.accept(
                Instruction.of(Verb.SEND, reply, Instruction.CONTROL).with(words));
    }
}
