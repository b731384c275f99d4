package dev.xcheck.check;

import dev.xcheck.model.profile.UnconfirmedRule;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ReplyPath;
import java.util.List;
import java.util.Set;

/** Tells which differences at a step would follow from an {@link UnconfirmedRule} being wrong. */
public final class UnconfirmedDifferences {
    private static final Set<String> COUNTERS = Set.of("entries-added", "entries-read", "lag");
    private static final Set<String> CONSUMERS = Set.of("consumers", "seen-time", "idle");

    private UnconfirmedDifferences() {}

    /** A rule about WATCH explains nothing unless exactly one side has aborted the transaction. */
    public static boolean mayBeAtWork(UnconfirmedRule rule, List<LocatedDifference> inReply) {
        return rule.reach() != UnconfirmedRule.Reach.ABORT
                || inReply.stream()
                        .map(LocatedDifference::difference)
                        .anyMatch(difference -> difference.path().equals(ReplyPath.WHOLE)
                                && !difference.isOfRefusal()
                                && (difference.expected() instanceof Reply.Nil)
                                        != (difference.actual() instanceof Reply.Nil));
    }

    public static boolean covers(UnconfirmedRule rule, Difference difference) {
        boolean isError = difference.actual() instanceof Reply.Failure;
        boolean shouldBeError = difference.expected() instanceof Reply.Failure;
        return switch (rule.reach()) {
            case WHICH_ERROR -> isError && shouldBeError;
            case REFUSAL -> isError && !shouldBeError;
            case COUNTERS ->
                (isError && !shouldBeError) || (COUNTERS.contains(difference.field()) && !difference.isOfShape());
            case CONSUMERS -> CONSUMERS.contains(difference.field()) && !difference.isOfShape();
            case NODES -> difference.field().startsWith("radix-tree-") && !difference.isOfShape();
            case EVENTS -> false;
            case ABORT, ANYTHING -> true;
        };
    }

    public static String notice(UnconfirmedRule rule) {
        return "differs from a rule that has never met a real server; please report what it does: " + rule.text();
    }
}
