package dev.xcheck.tools.export;

import dev.xcheck.cases.Case;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.tools.export.Instruction.Verb;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** Writes the commands alone, for one connection: redis-cli would send a comment to the server. */
final class RedisCliExport {
    private RedisCliExport() {}

    static String render(Case stored) {
        if (stored.script().usesDatabases() && stored.script().commands().anyMatch(command -> command.client() != 0)) {
            throw new InexpressibleException("its clients select databases of their own", ExportFormat.SH);
        }
        InstructionSchedule schedule = new InstructionSchedule(Listening.onReplica(stored), "");
        List<Instruction> instructions = RedisCliRuns.runs(schedule.instructions(), instruction -> false).stream()
                .flatMap(List::stream)
                .toList();
        List<String> lines = new ArrayList<>();
        if (stored.script().protocol() == Protocol.RESP3) {
            lines.add("HELLO 3");
        }
        lines.add(Quoting.join(stored.script().deletion()));

        for (int i = 0; i < instructions.size(); i++) {
            Instruction instruction = instructions.get(i);
            if (instruction.verb() == Verb.BLOCK && waitsAlone(instruction, instructions.get(i + 1))) {
                // Its own timeout ends the wait, in place of the two instructions that follow.
                lines.add(Quoting.join(instruction.words()));
                i += 2;
            } else {
                lines.add(line(instruction));
            }
        }
        return String.join("\n", lines) + "\n";
    }

    private static boolean waitsAlone(Instruction read, Instruction next) {
        return BlockedReads.timeout(read.words()) > 0
                && next.equals(Instruction.of(Verb.UNBLOCK, read.client(), "TIMEOUT"));
    }

    private static String line(Instruction instruction) {
        List<Object> arguments = instruction.arguments();
        return switch (instruction.verb()) {
            case SEND, DEMAND -> Quoting.join(instruction.words());
            case CONFIGURE -> "CONFIG SET " + arguments.get(0) + " " + arguments.get(1);
            case PAUSE ->
                "BLPOP " + ReproPlan.OWN_KEYS + "pause "
                        + BigDecimal.valueOf(Math.max(1, (Integer) arguments.get(0)), 3);
            case BLOCK, UNBLOCK, COLLECT ->
                throw new InexpressibleException("a blocked read needs a second connection", ExportFormat.SH);
            case LISTEN, HEAR ->
                throw new InexpressibleException("it needs a listener for side effects", ExportFormat.SH);
            case RESTART -> throw new InexpressibleException("redis-cli cannot restart a server", ExportFormat.TCL);
            case RESTORE, AWAIT_REWRITE, JOIN_REPLICA, ASK_REPLICA ->
                throw new InexpressibleException(
                        "a list of commands cannot make this copy of the data", ExportFormat.SH);
        };
    }
}
