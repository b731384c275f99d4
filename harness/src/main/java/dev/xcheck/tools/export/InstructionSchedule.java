package dev.xcheck.tools.export;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.Case.Header;
import dev.xcheck.check.CheckKind;
import dev.xcheck.model.call.Lua;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.TransactionTracker;
import dev.xcheck.tools.export.Instruction.Verb;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Lays out a case's steps, and the queries that its check needs, as instructions. */
final class InstructionSchedule {
    /** The name of the reply that shows whether the connection is still in step. */
    static final String NEXT = "next";

    private final Case stored;
    private final String prefix;
    private final CaseExtent extent;
    private final List<Instruction> instructions = new ArrayList<>();
    private final BlockedReads blocked = new BlockedReads(instructions::add);
    private final StateReads readings;
    private final TransactionTracker transactions = new TransactionTracker();

    InstructionSchedule(Case stored, String prefix) {
        this.stored = stored;
        this.prefix = prefix;
        if (stored.script().needsCluster()
                || stored.script().has(RoundTrip.FAILOVER)
                || stored.script().has(RoundTrip.KILL)) {
            throw new InexpressibleException(
                    "it needs servers that can be killed, promoted or made a cluster", "use xcheck replay");
        }
        extent = CaseExtent.of(stored);
        readings = new StateReads(stored, prefix, instructions::add);
        begin();
        Optional<Listening> listening = Listening.of(stored);
        int start = Listening.start(steps());
        for (int index = 0; index < steps().size(); index++) {
            if (index == start) {
                listening.ifPresent(listener -> instructions.add(listener.listen(prefix)));
            }
            if (index == steps().size() - 1 && stored.isOfCheck(CheckKind.MEMORY) && !stored.isOfLeak()) {
                steps().get(index).keys().stream().limit(1).forEach(readings::readUsage);
            }
            take(index);
        }
        listening.ifPresent(listener -> instructions.add(listener.hear()));
        end();
    }

    static String replyOf(int step) {
        return "step" + (step + 1);
    }

    List<Step> steps() {
        return extent.steps();
    }

    /** Every step that the export sends, for the model to play. */
    Script played() {
        return stored.script()
                .withSteps(Stream.concat(steps().stream(), blocked.interruptions().stream())
                        .toList());
    }

    List<Instruction> instructions() {
        return instructions;
    }

    /** What that PING should get. */
    String pong() {
        return transactions.anyOpen() ? "QUEUED" : "PONG";
    }

    StateReads readings() {
        return readings;
    }

    private void begin() {
        if (extent.finalChecks().contains(RoundTrip.REPLICA) && !steps().contains(new Step.JoinReplica())) {
            add(Verb.JOIN_REPLICA);
        }
        if (extent.finalChecks().contains(RoundTrip.AOF)) {
            add(Verb.CONFIGURE, "appendonly", "yes");
            add(Verb.AWAIT_REWRITE);
        }
        if (stored.script().callsFunctions()) {
            instructions.add(
                    Instruction.of(Verb.SEND, "functions", Instruction.CONTROL).with(Lua.LOAD));
        }
        extent.config().forEach((name, value) -> add(Verb.CONFIGURE, name, value));
    }

    private void take(int index) {
        Step step = steps().get(index);
        if (step instanceof Step.Command command) {
            send(index, command);
        } else if (step instanceof Step.Wait wait) {
            blocked.pause(wait.millis());
        } else if (step instanceof Step.Restore restore) {
            copy(
                    index,
                    RoundTrip.RESTORE,
                    Instruction.of(Verb.RESTORE)
                            .with(List.of(new Bytes(prefix + restore.key().chars()))));
        } else if (step instanceof Step.Reload) {
            copy(index, RoundTrip.RELOAD, demand("DEBUG", "RELOAD"));
        } else if (step instanceof Step.Restart) {
            blocked.releaseAll();
            copy(index, RoundTrip.RELOAD, Instruction.of(Verb.RESTART));
        } else if (extent.finalChecks().contains(RoundTrip.REPLICA)) {
            add(Verb.JOIN_REPLICA);
        }
        transactions.follow(step);
    }

    private void send(int index, Step.Command command) {
        int client = command.client();
        List<Bytes> words = command.words();
        blocked.release(client);
        if (BlockedReads.isUnblock(command)) {
            blocked.unblock(command);
        } else if (command.mayBlock() && !transactions.isOpen(client)) {
            blocked.block(replyOf(index), client, ReproPlan.prefixed(prefix, words));
        } else {
            instructions.add(Instruction.of(Verb.SEND, replyOf(index), client)
                    .with(command.withWords(ReproPlan.prefixed(prefix, words)).sent()));
        }
        if (command.name().equals("COPY") && words.size() > 2 && isChecked(index, RoundTrip.RESTORE)) {
            readings.readBoth(words.get(1), words.get(2));
        }
    }

    private void copy(int index, RoundTrip roundTrip, Instruction copying) {
        if (isChecked(index, roundTrip)) {
            readings.readAround(roundTrip, List.of(copying));
        } else {
            instructions.add(copying);
        }
    }

    private void end() {
        if (stored.isOfCheck(CheckKind.BLOCKING)) {
            blocked.interruptPatientOnes();
        }
        if (stored.isOfConnection()
                && steps().get(steps().size() - 1) instanceof Step.Command last
                && !last.mayBlock()) {
            instructions.add(Instruction.of(Verb.SEND, NEXT, last.client()).with(Bytes.list("PING")));
        }
        boolean aboutState = stored.header(Header.QUERY).isPresent() || stored.isOfCheck(CheckKind.STATE);
        if (aboutState && stored.check().flatMap(CheckKind::roundTrip).isEmpty()) {
            readings.readState();
        }
        blocked.releaseAll();
        extent.finalChecks().forEach(roundTrip -> readings.readAround(roundTrip, copying(roundTrip)));
    }

    private static List<Instruction> copying(RoundTrip finalCheck) {
        Instruction load = demand("DEBUG", "LOADAOF");
        Instruction await = Instruction.of(Verb.AWAIT_REWRITE);
        return switch (finalCheck) {
            case AOF -> List.of(load);
            case REWRITE -> List.of(await, demand("BGREWRITEAOF"), await, load);
            default -> List.of();
        };
    }

    private boolean isChecked(int index, RoundTrip roundTrip) {
        return stored.isOfCheck(CheckKind.of(roundTrip)) && stored.step().orElse(index) == index;
    }

    private void add(Verb verb, Object... arguments) {
        instructions.add(Instruction.of(verb, arguments));
    }

    private static Instruction demand(Object... words) {
        return Instruction.of(Verb.DEMAND).with(Bytes.list(words));
    }
}
