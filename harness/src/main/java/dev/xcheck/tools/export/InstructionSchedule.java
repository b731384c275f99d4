package dev.xcheck.tools.export;

import dev.xcheck.check.CheckKind;
import dev.xcheck.model.call.Lua;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.LazyExpiry;
import dev.xcheck.script.Repeats;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.TransactionTracker;
import dev.xcheck.tools.export.Instruction.Verb;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Lays out a script's steps, and the queries that show its bug, as instructions. */
final class InstructionSchedule {
    private final Repro repro;
    private final String prefix;
    private final ScriptExtent extent;
    private final Script script;
    private final List<Instruction> instructions = new ArrayList<>();
    private final BlockedReads blocked = new BlockedReads(instructions::add);
    private final LazyExpiry lazyExpiry;
    private final StateReads readings;
    private final TransactionTracker transactions = new TransactionTracker();
    private final SortedSet<Integer> answered = new TreeSet<>();

    InstructionSchedule(Repro repro, String prefix) {
        this.repro = repro;
        this.prefix = prefix;
        if (repro.kind() == SymptomKind.UPGRADE) {
            throw new InexpressibleException("it takes two releases to show", "use xcheck replay with --against");
        } else if (repro.symptom().isOf(CheckKind.MIGRATE) && repro.symptom().isOfField("woken")) {
            throw new InexpressibleException("it needs a reader that stays blocked while its slot migrates");
        } else if (repro.symptom().isOfSecondReply()) {
            throw new InexpressibleException("it would release the reader before the second reply could reach it");
        }
        extent = ScriptExtent.of(repro);
        // In one database, FLUSHALL becomes a DEL of the script's keys.
        script = extent.script().usesDatabases()
                ? extent.script()
                : extent.script().withoutFlush();
        lazyExpiry = LazyExpiry.in(script);
        readings = new StateReads(repro.symptom(), script, prefix, instructions::add);
        begin();
        takeAll();
        end();
    }

    static String replyOf(int step) {
        return "step" + (step + 1);
    }

    List<Step> steps() {
        return script.steps();
    }

    ScriptExtent extent() {
        return extent;
    }

    /** Every step that the export sends, for the model to play. */
    Script played() {
        return script.withSteps(Stream.concat(steps().stream(), blocked.interruptions().stream())
                .toList());
    }

    List<Instruction> instructions() {
        return instructions;
    }

    /** The steps that are sent as they stand, and whose replies are kept. Of a repeat that is the last call. */
    SortedSet<Integer> answered() {
        return answered;
    }

    StateReads readings() {
        return readings;
    }

    private void begin() {
        if (needsReplica() && !steps().contains(new Step.JoinReplica())) {
            add(Verb.JOIN_REPLICA);
        }
        startAof();
        if (script.callsFunctions()) {
            instructions.add(
                    Instruction.of(Verb.SEND, "functions", Instruction.CONTROL).with(Lua.LOAD));
        }
        extent.config().forEach((name, value) -> add(Verb.CONFIGURE, name, value));
        if (repro.kind() == SymptomKind.SLOT_STATS) {
            readings.readSlotStats(StateReads.BEFORE);
        }
    }

    private boolean needsReplica() {
        return script.has(RoundTrip.REPLICA) || script.has(RoundTrip.FAILOVER);
    }

    private void startAof() {
        if (script.has(RoundTrip.AOF) || script.has(RoundTrip.KILL)) {
            add(Verb.CONFIGURE, "appendonly", "yes");
            add(Verb.AWAIT_REWRITE);
        }
        if (script.has(RoundTrip.KILL)) {
            add(Verb.CONFIGURE, "appendfsync", "always");
        }
    }

    private void takeAll() {
        Optional<Listening> listening = Listening.of(repro);
        int listenFrom = Listening.start(steps());
        Repeats.folded(steps()).forEach((first, line) -> {
            int last = first + line.times() - 1;
            boolean looped = line instanceof Step.Repeat repeat && loop(repeat);
            for (int index = looped ? last : first; index <= last; index++) {
                if (index == listenFrom) {
                    listening.ifPresent(listener -> instructions.add(listener.listen(prefix)));
                }
                if (index == steps().size() - 1 && repro.kind() == SymptomKind.USAGE) {
                    steps().get(index).keys().stream().limit(1).forEach(readings::readUsage);
                }
                take(index);
            }
        });
        listening.ifPresent(listener -> instructions.add(listener.hear()));
    }

    /** Sends all calls but the last in a loop, unless each needs instructions of its own or changes the connection. */
    private boolean loop(Step.Repeat repeat) {
        Step.Command command = repeat.command();
        if (command.mayBlock() || command.keys().isEmpty() || command.name().equals("WATCH")) {
            return false;
        }
        blocked.release(command.client());
        instructions.add(Instruction.of(Verb.REPEAT, repeat.times() - 1, command.client())
                .with(sent(command)));
        return true;
    }

    private void take(int index) {
        Step step = steps().get(index);
        if (lazyExpiry.beginsAt(index)) {
            switchTimer(LazyExpiry.STOP_TIMER);
        }
        if (step instanceof Step.Command command) {
            send(index, command);
        } else if (step instanceof Step.Wait wait) {
            blocked.pause(wait.millis());
        } else if (step instanceof Step.Restore restore) {
            copy(index, Instruction.of(Verb.RESTORE).with(prefixed(restore.keys())));
        } else if (step instanceof Step.Reload) {
            copy(index, demand("DEBUG", "RELOAD"));
        } else if (step instanceof Step.Takeover) {
            blocked.releaseAll();
            copy(
                    index,
                    Instruction.of(
                            step instanceof Step.Restart
                                    ? Verb.RESTART
                                    : step instanceof Step.Kill ? Verb.KILL : Verb.FAILOVER));
            if (step instanceof Step.Failover && script.has(RoundTrip.AOF)) {
                // The replica has been writing a file too. In xcheck's own run it begins one now, with a snapshot.
                instructions.add(demand("CONFIG", "SET", "appendonly", "no"));
            }
            startAof();
        } else if (needsReplica()) {
            add(Verb.JOIN_REPLICA);
        }
        if (lazyExpiry.endsAt(index)) {
            switchTimer(LazyExpiry.START_TIMER);
        }
        transactions.follow(step);
    }

    private void switchTimer(List<Bytes> command) {
        instructions.add(Instruction.of(Verb.SEND, "timer", Instruction.CONTROL).with(command));
    }

    private void send(int index, Step.Command command) {
        int client = command.client();
        List<Bytes> words = command.words();
        blocked.release(client);
        if (BlockedReads.isUnblock(command)) {
            blocked.unblock(command);
            return;
        } else if (command.mayBlock() && !transactions.isOpen(client)) {
            blocked.block(replyOf(index), client, sent(command));
        } else {
            instructions.add(Instruction.of(Verb.SEND, replyOf(index), client).with(sent(command)));
        }
        if (command.equals(repro.script().steps().get(index))) {
            answered.add(index);
        }
        if (command.name().equals("COPY") && words.size() > 2 && isChecked(index, RoundTrip.RESTORE)) {
            readings.readBoth(words.get(1), words.get(2));
        }
    }

    private void copy(int index, Instruction copying) {
        RoundTrip roundTrip = steps().get(index).roundTrip().orElseThrow();
        if (isChecked(index, roundTrip)) {
            readings.readAround(roundTrip, List.of(copying));
        } else {
            instructions.add(copying);
        }
    }

    private void end() {
        switch (repro.kind()) {
            case WAIT -> blocked.interruptPatientOnes();
            case CONNECTION -> {
                int client = lastClient(script);
                blocked.release(client);
                readings.ping(client, transactions.isOpen(client));
            }
            case FAULT -> readings.provokeFault();
            case SLOT_STATS -> readings.readSlotStats(StateReads.FIRST_STATE);
            case VALUE, USAGE -> {
                if (!repro.symptom().query().isEmpty() || repro.symptom().isOf(CheckKind.STATE)) {
                    readings.readState();
                }
            }
            default -> {}
        }
        blocked.releaseAll();
        extent.finalChecks().forEach(roundTrip -> readings.readAround(roundTrip, copying(roundTrip)));
    }

    /** The client of the last command, whose connection the bug may have closed or left out of step. */
    static int lastClient(Script script) {
        return script.commands()
                .reduce((earlier, later) -> later)
                .map(Step.Command::client)
                .orElse(0);
    }

    private List<Instruction> copying(RoundTrip finalCheck) {
        Instruction load = demand("DEBUG", "LOADAOF");
        Instruction await = Instruction.of(Verb.AWAIT_REWRITE);
        return switch (finalCheck) {
            case AOF -> List.of(load);
            case REWRITE -> List.of(await, demand("BGREWRITEAOF"), await, load);
            case MIGRATE -> List.of(Instruction.of(Verb.MIGRATE).with(prefixed(script.keys())));
            case ATOMIC_MIGRATE -> List.of(Instruction.of(Verb.ATOMIC_MIGRATE));
            default -> List.of();
        };
    }

    private boolean isChecked(int index, RoundTrip roundTrip) {
        return repro.symptom().isOf(CheckKind.of(roundTrip))
                && repro.symptom().step().orElse(index) == index;
    }

    private List<Bytes> sent(Step.Command command) {
        return command.withWords(ReproPlan.prefixed(prefix, command.words())).sent();
    }

    private List<Bytes> prefixed(Collection<Bytes> keys) {
        return keys.stream().map(key -> new Bytes(prefix + key.chars())).toList();
    }

    private void add(Verb verb, Object... arguments) {
        instructions.add(Instruction.of(verb, arguments));
    }

    private static Instruction demand(Object... words) {
        return Instruction.of(Verb.DEMAND).with(Bytes.list(words));
    }
}
