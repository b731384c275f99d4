package dev.xcheck.tools.export;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Step;
import dev.xcheck.tools.export.Instruction.Verb;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Tracks the blocking reads of an export, and gives the instructions that end them. */
final class BlockedReads {
    /** Servers notice a timeout only at their next tick. */
    private static final int GRACE_MILLIS = 150;

    /** A read with this long to go will not time out while an export runs. */
    private static final int PATIENT_MILLIS = 30_000;

    /** The name of a read's reply, and the time in the script at which it should have given up. */
    private record Waiting(String reply, long overdue) {}

    private final Consumer<Instruction> instructions;
    private final Map<Integer, Waiting> waiting = new TreeMap<>();
    private final List<Step> interruptions = new ArrayList<>();
    private long waited;

    BlockedReads(Consumer<Instruction> instructions) {
        this.instructions = instructions;
    }

    /** In a script, the number after CLIENT UNBLOCK is that of one of its own clients. */
    static boolean isUnblock(Step.Command command) {
        List<Bytes> words = command.words();
        return command.name().equals("CLIENT UNBLOCK")
                && words.size() > 2
                && words.get(2).chars().matches("\\d{1,2}");
    }

    /** The milliseconds after BLOCK, or 0 for a wait without end. */
    static long timeout(List<Bytes> read) {
        int at = read.stream().map(Bytes::keyword).toList().indexOf("BLOCK") + 1;
        String millis = read.get(at).chars();
        return millis.matches("\\d{1,9}") ? Long.parseLong(millis) : 0;
    }

    void block(String reply, int client, List<Bytes> read) {
        instructions.accept(Instruction.of(Verb.BLOCK, reply, client).with(read));
        long timeout = timeout(read);
        waiting.put(client, new Waiting(reply, timeout == 0 ? Long.MAX_VALUE : waited + timeout + GRACE_MILLIS));
    }

    /** Takes a step that {@link #isUnblock}. */
    void unblock(Step.Command command) {
        List<Bytes> words = command.words();
        unblock(
                Integer.parseInt(words.get(2).chars()),
                words.get(words.size() - 1).is("ERROR"));
    }

    private void unblock(int client, boolean withError) {
        instructions.accept(Instruction.of(Verb.UNBLOCK, client, withError ? "ERROR" : "TIMEOUT"));
    }

    void pause(int millis) {
        instructions.accept(Instruction.of(Verb.PAUSE, millis));
        waited += millis;
    }

    /** A client that should have timed out by now is released with an error, which shows if it had not. */
    void release(int client) {
        Waiting read = waiting.remove(client);
        if (read != null) {
            unblock(client, waited > read.overdue());
            instructions.accept(Instruction.of(Verb.COLLECT, read.reply(), client));
        }
    }

    void releaseAll() {
        List.copyOf(waiting.keySet()).forEach(this::release);
    }

    /** Ends long waits with an error: a timeout's nil would not show whether the client was still blocked. */
    void interruptPatientOnes() {
        waiting.forEach((client, read) -> {
            if (read.overdue() - waited > PATIENT_MILLIS) {
                unblock(client, true);
                interruptions.add(new Step.Command(
                        Instruction.CONTROL, Bytes.list("CLIENT", "UNBLOCK", client.toString(), "ERROR")));
            }
        });
    }

    /** Those errors, as steps for the model to follow. */
    List<Step> interruptions() {
        return interruptions;
    }
}
