package dev.xcheck.generate;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.CommandSpecs;
import dev.xcheck.script.Role;
import dev.xcheck.script.Step;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;

/** The last word on a command, however it was made: it must be within the plan, and have one right reply. */
final class DeterminismFilter {
    /** XAUTOCLAIM sets aside 16 bytes for each of COUNT, and says so if it cannot; how soon depends on the host. */
    private static final long COUNT_ANY_HOST_AFFORDS = 1L << 24;

    private static final long COUNT_ALWAYS_REFUSED = 1L << 59;
    private static final int MIN_IDLE_INDEX = 4;
    /** The commands that can put a record on a key which has been idle for long. */
    private static final Set<String> AGEING = Set.of("XCLAIM", "XNACK", "RENAME", "COPY");

    private DeterminismFilter() {}

    static boolean admits(ScriptBuilder builder, Step.Command command) {
        String name = command.name();
        boolean unknownSubcommand = name.equals("XGROUP") || name.equals("XINFO");
        if (!unknownSubcommand && !builder.plan().allows(name)) {
            return false;
        }
        List<Bytes> words = command.words();
        if (leavesWorkToTimer(builder, command)) {
            return false;
        }
        return switch (name) {
            case "XADD" ->
                (builder.clientMode().isLive()
                                && words.stream()
                                        .noneMatch(word -> word.keyword().startsWith("IDMP")))
                        || !takesIdFromClock(builder, words);
            case "XIDMPRECORD" -> !recordsExpiredPair(builder, words);
            case "XREAD", "XREADGROUP" ->
                (builder.inTransaction() || !command.mayBlock() || mayWait(builder, words))
                        && all(words, "CLAIM", idle -> builder.times().isSafeForClaimingRead(builder, idle));
            case "XPENDING" -> all(words, "IDLE", idle -> builder.times().isSafeThreshold(builder, idle));
            case "XCLAIM" -> hasSafeMinIdle(builder, words) && all(words, "IDLE", builder.times()::isSafeAge);
            case "XAUTOCLAIM" ->
                hasSafeMinIdle(builder, words)
                        && all(
                                words,
                                "COUNT",
                                count -> count <= COUNT_ANY_HOST_AFFORDS || count >= COUNT_ALWAYS_REFUSED);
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
        if (!builder.clientMode().hasSeveralClients()) {
            return false;
        }
        if (builder.inTransaction()) {
            return builder.hasWaitingClaimer() && AGEING.contains(command.name());
        }
        return (builder.hasWaitingClaimer() || command.words().stream().anyMatch(word -> word.is("CLAIM")))
                && builder.wouldLeaveTimerWork(command);
    }

    private static boolean mayWait(ScriptBuilder builder, List<Bytes> words) {
        return builder.clientMode() == ClientMode.TIMEOUTS
                || (builder.clientMode() == ClientMode.BLOCKING && all(words, "BLOCK", TimeArguments::neverRunsOut));
    }

    private static boolean hasSafeMinIdle(ScriptBuilder builder, List<Bytes> words) {
        return words.size() <= MIN_IDLE_INDEX
                || builder.times()
                        .isSafeThreshold(
                                builder, words.get(MIN_IDLE_INDEX).integer().orElse(0));
    }

    /** Whether every number that follows the keyword passes. */
    static boolean all(List<Bytes> words, String keyword, LongPredicate test) {
        for (int i = 1; i < words.size(); i++) {
            if (words.get(i - 1).is(keyword) && !words.get(i).integer().stream().allMatch(test)) {
                return false;
            }
        }
        return true;
    }
}
