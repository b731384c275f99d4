package dev.xcheck.tools.explain;

import dev.xcheck.model.coverage.Mark;
import java.util.List;
import java.util.Set;

/** Sentences for those rules of the model that tend to surprise, and that the drawing alone would not explain. */
final class RuleRemarks {
    private RuleRemarks() {}

    static List<String> on(Set<Mark> met) {
        return met.stream()
                .sorted()
                .map(RuleRemarks::on)
                .filter(remark -> !remark.isEmpty())
                .distinct()
                .toList();
    }

    private static String on(Mark mark) {
        return switch (mark) {
            case NODE_OPENED_BY_BYTES -> "The last node would have reached its limit of bytes.";
            case NODE_OPENED_BY_ENTRIES -> "The last node has reached its limit of entries, tombstones included.";
            case NODE_TEMPLATE_MISSED -> "The entry's field names are not the template's, so it stores its own.";
            case NODE_EMPTIED_AND_KEPT -> "A node stays, though it holds only tombstones.";
            case CONSUMER_DELETED_WITH_PENDING -> "A consumer's pending records go with it.";
            case DELIVERY_NOACK -> "NOACK delivers without a pending record.";
            case HISTORY_LIVE -> "An ID other than > reads the consumer's own pending list, and counts a delivery.";
            case HISTORY_DANGLING -> "A dangling record is read as its ID with nil, and stays.";
            case XCLAIM_FORCED, XNACK_FORCED -> "FORCE makes a record for an entry that was not pending.";
            case XCLAIM_TOO_FRESH, XAUTOCLAIM_TOO_FRESH, READ_CLAIM_TOO_FRESH ->
                "A record that has not been idle for long enough stays with its owner.";
            case XCLAIM_DANGLING, XAUTOCLAIM_DANGLING -> "A claim drops a dangling record instead of taking it.";
            case XAUTOCLAIM_SCAN_EXHAUSTED -> "XAUTOCLAIM looks at no more than ten records for each of COUNT.";
            case READ_CLAIM_TAKEN -> "CLAIM takes idle records before new entries, the longest idle first.";
            case READ_CLAIM_DANGLING -> "CLAIM passes over a dangling record.";
            case READ_CLAIM_OWNERLESS, OWNERLESS_CLAIMED -> "A record with no owner meets any minimum idle time.";
            case XNACK_NOT_PENDING -> "XNACK passes over an ID that is not pending.";
            case IDMP_DUPLICATE -> "The idempotent ID is known, so nothing is added; the reply is the first add's.";
            case IDMP_DUPLICATE_OF_GONE_ENTRY -> "The idempotent ID outlives its entry, so nothing is added.";
            case IDMP_DUPLICATE_SKIPPED_TRIM -> "A duplicate does not trim either.";
            case IDMP_OLDEST_EVICTED -> "The producer is at IDMP-MAXSIZE, so its oldest idempotent ID is forgotten.";
            case XCFGSET_FORGOT_PAIRS -> "A change of either setting forgets every idempotent ID.";
            case BLOCK_SKIPPED_IN_TRANSACTION -> "A read does not block inside a transaction.";
            case EXEC_WATCH_TRIPPED -> "A watched key has changed, so the transaction does not run.";
            default -> "";
        };
    }
}
