package dev.xcheck.generate.builder;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.Capability;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.CommandFlag;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import dev.xcheck.script.syntax.TimeRole;
import java.util.List;

/** The last filter on every generated command: it must be within the plan, and have exactly one right reply. */
final class DeterminismFilter {
    /** XAUTOCLAIM allocates 16 bytes for each of COUNT, and whether that fails depends on the host. */
    private static final long COUNT_ANY_HOST_AFFORDS = 1L << 24;

    private static final long COUNT_ALWAYS_REFUSED = 1L << 59;

    private DeterminismFilter() {}

    static boolean admits(ScriptBuilder builder, Step.Command command) {
        String name = command.name();
        boolean unknownSubcommand = name.equals("XGROUP") || name.equals("XINFO");
        if ((!unknownSubcommand && !builder.plan().allows(name))
                || (command.usesDatabases() && !builder.plan().can(Capability.DATABASES))
                || (!builder.plan().can(Capability.UNBLOCK) && builder.isBlocked(command.client()))) {
            return false;
        }
        List<Bytes> words = command.words();
        TimeArguments times = builder.times();
        if (leavesWorkToTimer(builder, command)
                || !command.times(TimeRole.MIN_IDLE).allMatch(idle -> times.isSafeThreshold(builder, idle))
                || !command.times(TimeRole.AGE).allMatch(times::isSafeAge)) {
            return false;
        }
        return switch (name) {
            case "XADD" ->
                (builder.clientMode().isLive()
                                && words.stream()
                                        .noneMatch(word -> word.keyword().startsWith("IDMP")))
                        || !takesIdFromClock(builder, words);
            case "EXPIRE",
                    "PEXPIRE",
                    "EXPIREAT",
                    "PEXPIREAT" -> // Which of two times from now is the later would depend on the clock's ticks.
                !command.setsNearDeadline() && (name.endsWith("AT") || !(command.has("GT") || command.has("LT")));
            // Readers of several keys would be served in the order of the server's hash table.
            case "SWAPDB" -> builder.awaitedKeys().size() <= 1;
            case "XCFGSET" ->
                builder.clientMode().isLive()
                        || command.numbersAfter("IDMP-DURATION")
                                .noneMatch(seconds -> seconds > 0 && seconds < TimeArguments.MOMENT / 1000);
            case "XIDMPRECORD" -> !recordsExpiredPair(builder, words);
            case "XREAD", "XREADGROUP" ->
                (builder.inTransaction() || !command.mayBlock() || mayWait(builder, command))
                        && (command.times(TimeRole.MIN_IDLE).findAny().isEmpty() || times.isClaimOrderKnown(builder));
            case "XAUTOCLAIM" ->
                command.numbersAfter("COUNT")
                        .allMatch(count -> count <= COUNT_ANY_HOST_AFFORDS || count >= COUNT_ALWAYS_REFUSED);
            default -> true;
        };
    }

    private static boolean takesIdFromClock(ScriptBuilder builder, List<Bytes> words) {
        return words.stream().anyMatch(word -> word.is("*"))
                && !builder.keyspace().stream(words.get(1))
                        .filter(stream -> TimeArguments.isFuture(stream.lastId()))
                        .isPresent();
    }

    private static boolean recordsExpiredPair(ScriptBuilder builder, List<Bytes> words) {
        return CommandSpecs.words(words, Role.ID).stream()
                .flatMap(word -> StreamId.parse(word, 0).stream())
                .anyMatch(id -> !TimeArguments.isFuture(id)
                        && builder.keyspace().stream(words.get(1))
                                .filter(stream -> stream.entries().containsKey(id))
                                .isPresent());
    }

    private static boolean leavesWorkToTimer(ScriptBuilder builder, Step.Command command) {
        if (!builder.clientMode().hasSeveralClients() || builder.clientMode() == ClientMode.TIMERS) {
            return false;
        }
        if (builder.inTransaction()) {
            return builder.hasWaitingClaimer() && command.is(CommandFlag.AGES_RECORDS);
        }
        return (builder.hasWaitingClaimer() || command.words().stream().anyMatch(word -> word.is("CLAIM")))
                && builder.wouldLeaveTimerWork(command);
    }

    private static boolean mayWait(ScriptBuilder builder, Step.Command read) {
        return builder.clientMode().timesOut()
                || (builder.clientMode() == ClientMode.BLOCKING
                        && read.times(TimeRole.TIMEOUT).allMatch(TimeArguments::neverRunsOut));
    }
}
