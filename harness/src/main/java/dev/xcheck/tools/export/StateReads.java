package dev.xcheck.tools.export;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.target.ClusterScripts;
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

    /** The name of a measurement that is made again, as {@link #FIRST_STATE}, after the last step. */
    static final String BEFORE = "before";

    static final String FIRST_STATE = "state1";

    /** The name of the reply that shows whether a connection is still in step. */
    static final String PING = "ping";

    private final Symptom symptom;
    private final Script script;
    private final String prefix;
    private final Consumer<Instruction> instructions;
    private final List<Copy> copies = new ArrayList<>();
    private final Map<String, List<Bytes>> states = new LinkedHashMap<>();
    private final Map<String, Reply> probes = new LinkedHashMap<>();

    StateReads(Symptom symptom, Script script, String prefix, Consumer<Instruction> instructions) {
        this.symptom = symptom;
        this.script = script;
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

    /** What the commands that test the server's health must get, by the names of their replies. */
    Map<String, Reply> probes() {
        return probes;
    }

    void ping(int client, boolean inTransaction) {
        instructions.accept(Instruction.of(Verb.SEND, PING, client).with(Bytes.list("PING")));
        probes.put(PING, inTransaction ? Reply.Status.QUEUED : new Reply.Status(Bytes.of("PONG")));
    }

    /** A fault may have come from what xcheck sends after the steps: its dumps, and the deletion of the keys. */
    void provokeFault() {
        readState();
        if (symptom.leavesKeysUndeletable()) {
            send("deletion", ReproPlan.prefixed(prefix, script.deletion()));
            send("left", ReproPlan.prefixed(prefix, Bytes.list("EXISTS", script.keys())));
            probes.put("left", Reply.Int.of(0));
        }
    }

    void readSlotStats(String reply) {
        int slot = ClusterScripts.slot(Bytes.of(ReproPlan.OWN_KEYS));
        send(reply, Bytes.list("CLUSTER", "SLOT-STATS", "SLOTSRANGE", slot, slot));
    }

    void readState() {
        for (List<Bytes> query : queries(script.keys())) {
            String reply = "state" + (states.size() + 1);
            states.put(reply, query);
            ask(reply, query);
        }
    }

    void readUsage(Bytes key) {
        send(BEFORE, usage(key));
    }

    private List<Bytes> usage(Bytes key) {
        return Bytes.list("MEMORY", "USAGE", new Bytes(prefix + key.chars()), "SAMPLES", 0);
    }

    /** Reads the script's keys, makes the copy, and reads them there. */
    void readAround(RoundTrip roundTrip, List<Instruction> copying) {
        List<Copy> made = queries(script.keys()).stream()
                .map(query -> newCopy(roundTrip, query))
                .toList();
        made.forEach(copy -> ask(copy.original(), copy.query()));
        copying.forEach(instructions);
        for (Copy copy : made) {
            if (roundTrip == RoundTrip.REPLICA) {
                instructions.accept(Instruction.of(Verb.ASK_REPLICA, copy.copied(), symptom.database())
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
        return symptom.query().isEmpty() ? StateQueries.whole(dumped) : List.of(symptom.query());
    }

    private void ask(String reply, List<Bytes> query) {
        if (script.usesDatabases()) {
            send("select", Bytes.list("SELECT", symptom.database()));
        }
        send(reply, query.get(0).is("MEMORY") ? usage(query.get(2)) : ReproPlan.prefixed(prefix, query));
        if (script.usesDatabases()) {
            send("select", Bytes.list("SELECT", 0));
        }
    }

    private void send(String reply, List<Bytes> words) {
        instructions.accept(
                Instruction.of(Verb.SEND, reply, Instruction.CONTROL).with(words));
    }
}
