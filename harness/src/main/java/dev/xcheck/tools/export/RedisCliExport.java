package dev.xcheck.tools.export;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.script.Script;
import dev.xcheck.script.Simulation;
import dev.xcheck.tools.export.Instruction.Verb;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Writes the commands alone, for one connection: redis-cli would send a comment to the server. */
final class RedisCliExport {
    /** The longest timeout that a reader of the output is left to sit through. */
    private static final int LONGEST_WAIT_MILLIS = 5_000;

    private RedisCliExport() {}

    static String render(Repro repro) {
        InstructionSchedule schedule = new InstructionSchedule(repro, "");
        Script script = schedule.extent().script();
        if (script.usesDatabases() && script.commands().anyMatch(command -> command.client() != 0)) {
            throw new InexpressibleException("its clients select databases of their own");
        } else if (repro.kind() == SymptomKind.LEAK) {
            throw new InexpressibleException("a leak shows only when the commands are run again and again");
        } else if (schedule.extent().needsCluster()) {
            throw new InexpressibleException("it needs the nodes of a cluster");
        }
        List<Instruction> instructions = withoutNeedlessWaits(repro, schedule);
        RedisCliRuns.requireVisible(repro, instructions);
        List<String> lines = new ArrayList<>();
        if (script.protocol() == Protocol.RESP3) {
            lines.add("HELLO 3");
        }
        lines.add(Quoting.join(script.deletion()));
        RedisCliRuns.runs(instructions, instruction -> false).forEach(run -> run.forEach(one -> lines.add(line(one))));
        return String.join("\n", lines) + "\n";
    }

    /** A read needs no second connection if it is answered at once, or if nothing happens until its own timeout. */
    private static List<Instruction> withoutNeedlessWaits(Repro repro, InstructionSchedule schedule) {
        Simulation model = Simulation.of(schedule.played(), repro.profile());
        // A server with a bug in blocking, or another implementation, may block where the model answers.
        boolean trusted = repro.kind() == SymptomKind.VALUE && !repro.mayDifferEarlier();
        Set<String> prompt = schedule.answered().stream()
                .filter(step -> trusted && model.reply(step).isPresent())
                .map(InstructionSchedule::replyOf)
                .collect(toSet());
        List<Instruction> all = schedule.instructions();
        List<Instruction> kept = new ArrayList<>();
        Set<Object> served = new HashSet<>();
        for (int i = 0; i < all.size(); i++) {
            Instruction one = all.get(i);
            if (one.verb() == Verb.BLOCK && (prompt.contains(one.reply()) || waitsAlone(one, all.get(i + 1)))) {
                served.add(one.client());
                kept.add(new Instruction(Verb.SEND, one.arguments(), one.words()));
            } else if (!(one.verb() == Verb.UNBLOCK
                            && served.contains(one.arguments().get(0)))
                    && !(one.verb() == Verb.COLLECT && served.remove(one.client()))) {
                kept.add(one);
            }
        }
        return kept;
    }

    private static boolean waitsAlone(Instruction read, Instruction next) {
        long timeout = BlockedReads.timeout(read.words());
        return timeout > 0
                && timeout <= LONGEST_WAIT_MILLIS
                && next.equals(Instruction.of(Verb.UNBLOCK, read.client(), "TIMEOUT"));
    }

    private static String line(Instruction instruction) {
        List<Object> arguments = instruction.arguments();
        return switch (instruction.verb()) {
            case SEND, DEMAND -> Quoting.join(instruction.words());
            case REPEAT ->
                instruction
                        .repeat()
                        .calls()
                        .map(call -> Quoting.join(call.words()))
                        .collect(joining("\n"));
            case CONFIGURE -> "CONFIG SET " + arguments.get(0) + " " + arguments.get(1);
            case PAUSE ->
                "BLPOP " + ReproPlan.OWN_KEYS + "pause "
                        + BigDecimal.valueOf(Math.max(1, (Integer) arguments.get(0)), 3);
            case BLOCK, UNBLOCK, COLLECT ->
                throw new InexpressibleException("a blocked read needs a second connection");
            case LISTEN, HEAR -> throw new InexpressibleException("it needs a listener for side effects");
            case RESTART, KILL -> throw new InexpressibleException("a list of commands cannot restart a server");
            case JOIN_REPLICA, ASK_REPLICA, FAILOVER, MIGRATE, ATOMIC_MIGRATE ->
                throw new InexpressibleException("a list of commands cannot reach a second server");
            case RESTORE, AWAIT_REWRITE ->
                throw new InexpressibleException("a list of commands cannot make this copy of the data");
        };
    }
}
