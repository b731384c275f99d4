package dev.xcheck.generate;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.Role;
import dev.xcheck.script.Step;
import dev.xcheck.script.Syntax;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;

/** The last word on a command, however it was made: it must be within the plan, and have one right reply. */
final class Guard {
    /** XAUTOCLAIM sets aside 16 bytes for each of COUNT, and says so if it cannot; how soon depends on the host. */
    private static final long COUNT_ANY_HOST_AFFORDS = 1L << 24;

    private static final long COUNT_ALWAYS_REFUSED = 1L << 59;
    private static final int MIN_IDLE_INDEX = 4;
    /** The commands that can put a record on a key which has been idle for long. */
    private static final Set<String> AGEING = Set.of("XCLAIM", "XNACK", "RENAME", "COPY");

    private Guard() {}

    static boolean admits(Scene scene, Step.Command command) {
        String name = command.name();
        boolean unknownSubcommand = name.equals("XGROUP") || name.equals("XINFO");
        if (!unknownSubcommand && !scene.plan().allows(name)) {
            return false;
        }
        List<Bytes> words = command.words();
        if (leavesWorkToTimer(scene, command)) {
            return false;
        }
        return switch (name) {
            case "XADD" ->
                (scene.staging().isLive()
                                && words.stream()
                                        .noneMatch(word -> word.keyword().startsWith("IDMP")))
                        || !takesIdFromClock(scene, words);
            case "XIDMPRECORD" -> !recordsExpiredPair(scene, words);
            case "XREAD", "XREADGROUP" ->
                (scene.inTransaction() || !command.mayBlock() || mayWait(scene, words))
                        && all(words, "CLAIM", idle -> scene.times().isSafeForClaimingRead(scene, idle));
            case "XPENDING" -> all(words, "IDLE", idle -> scene.times().isSafeThreshold(scene, idle));
            case "XCLAIM" -> hasSafeMinIdle(scene, words) && all(words, "IDLE", scene.times()::isSafeAge);
            case "XAUTOCLAIM" ->
                hasSafeMinIdle(scene, words)
                        && all(
                                words,
                                "COUNT",
                                count -> count <= COUNT_ANY_HOST_AFFORDS || count >= COUNT_ALWAYS_REFUSED);
            default -> true;
        };
    }

    private static boolean takesIdFromClock(Scene scene, List<Bytes> words) {
        return words.stream().anyMatch(word -> word.is("*"))
                && !scene.keyspace().stream(words.get(1))
                        .filter(stream -> Times.isFuture(stream.lastId()))
                        .isPresent();
    }

    private static boolean recordsExpiredPair(Scene scene, List<Bytes> words) {
        return Syntax.words(words, Role.ID).stream()
                .flatMap(word -> StreamId.parse(word, 0).stream())
                .anyMatch(id -> !Times.isFuture(id)
                        && scene.keyspace().stream(words.get(1))
                                .filter(stream -> stream.entries().containsKey(id))
                                .isPresent());
    }

    private static boolean leavesWorkToTimer(Scene scene, Step.Command command) {
        if (!scene.staging().isCrowded()) {
            return false;
        }
        if (scene.inTransaction()) {
            return scene.hasWaitingClaimer() && AGEING.contains(command.name());
        }
        return (scene.hasWaitingClaimer() || command.words().stream().anyMatch(word -> word.is("CLAIM")))
                && scene.wouldStirTimer(command);
    }

    private static boolean mayWait(Scene scene, List<Bytes> words) {
        return scene.staging() == Staging.TIMEOUTS
                || (scene.staging() == Staging.CROWD && all(words, "BLOCK", Times::neverRunsOut));
    }

    private static boolean hasSafeMinIdle(Scene scene, List<Bytes> words) {
        return words.size() <= MIN_IDLE_INDEX
                || scene.times()
                        .isSafeThreshold(
                                scene, words.get(MIN_IDLE_INDEX).integer().orElse(0));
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
