package dev.xcheck.tools.export;

import dev.xcheck.script.Step;
import dev.xcheck.script.TransactionTracker;
import dev.xcheck.tools.export.Instruction.Verb;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Groups instructions into calls of redis-cli. Each call is one connection, and cannot pause for another. */
final class RedisCliRuns {
    private RedisCliRuns() {}

    /**
     * The instructions in order, with one client's commands in a row as one run, and every other instruction alone.
     *
     * @param endsRun the commands after which to connect anew, unless the connection holds a transaction or a WATCH
     */
    static List<List<Instruction>> runs(List<Instruction> instructions, Predicate<Instruction> endsRun) {
        List<List<Instruction>> runs = new ArrayList<>();
        TransactionTracker transactions = new TransactionTracker();
        // Those that watch a key, or whose transaction a server may have kept open after a malformed EXEC.
        Set<Integer> holding = new HashSet<>();
        Instruction previous = Instruction.of(Verb.PAUSE);
        for (Instruction instruction : instructions) {
            boolean sends = instruction.sends() || instruction.verb() == Verb.BLOCK;
            boolean holdsState =
                    sends && (transactions.isOpen(instruction.client()) || holding.contains(instruction.client()));
            if (!instruction.sends()
                    || !previous.sends()
                    || previous.client() != instruction.client()
                    || (!holdsState && endsRun.test(previous))) {
                if (holdsState) {
                    throw new InexpressibleException(
                            "redis-cli cannot hold a transaction or a WATCH open while something else happens");
                }
                runs.add(new ArrayList<>());
            }
            runs.get(runs.size() - 1).add(instruction);
            if (sends) {
                Step.Command command = new Step.Command(instruction.client(), instruction.words());
                boolean endsBadly = transactions.isOpen(command.client())
                        && command.name().equals("EXEC")
                        && command.words().size() > 1;
                transactions.follow(command);
                if (command.name().equals("WATCH") || endsBadly) {
                    holding.add(instruction.client());
                } else if (Set.of("UNWATCH", "EXEC", "DISCARD").contains(command.name())) {
                    holding.remove(instruction.client());
                }
            }
            previous = instruction;
        }
        return runs;
    }

    /** Refuses a bug that redis-cli would hide. */
    static void requireVisible(Repro repro, List<Instruction> instructions) {
        if (repro.symptom().printsAlike()) {
            throw new InexpressibleException("redis-cli prints every kind of nil alike");
        }
        for (int i = 1; i < instructions.size(); i++) {
            Instruction next = instructions.get(i);
            if (instructions.get(i - 1).verb() == Verb.COLLECT
                    && next.verb() == Verb.SEND
                    && next.reply().equals(StateReads.PING)) {
                throw new InexpressibleException("redis-cli cannot go on with the connection of a blocked read");
            }
        }
    }
}
