package dev.xcheck.check.roundtrip;

import dev.xcheck.check.Difference;
import dev.xcheck.check.LocatedDifference;
import dev.xcheck.model.Model;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.Trace;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Readers stay blocked while their slot migrates, so the server's timer may retry one after the original has been read.
 *
 * @param source the model of the node that the slot leaves
 * @param migration the time from the script's end until the copy has been read
 */
record RetriedReaders(Model source, Trace.Span migration) {
    /** Which differences in the answer to this query a retry can have made. */
    Predicate<Difference> canCause(List<Bytes> query) {
        List<Integer> readers = source.timer().retriable().entrySet().stream()
                .filter(reader -> reader.getValue().keys().contains(LocatedDifference.keyOf(query)))
                .map(Map.Entry::getKey)
                .toList();
        if (readers.stream().anyMatch(reader -> findsWork(reader, query))) {
            return difference -> difference.path().parts().contains("groups");
        }
        return difference -> !readers.isEmpty()
                && isOfSeenTime(difference)
                && difference.actual() instanceof Reply.Int seen
                && migration.contains(seen.value());
    }

    /** Whether a retry at the last moment does more than note that its consumer has been seen. */
    private boolean findsWork(int reader, List<Bytes> query) {
        ModelRunner retried = new ModelRunner(source).copy();
        Reply before = retried.read(query, migration.earliest());
        retried.model().timer().retry(reader, migration.latest());
        return !Difference.betweenAnswers(query, before, retried.read(query, migration.earliest())).stream()
                .allMatch(RetriedReaders::isOfSeenTime);
    }

    private static boolean isOfSeenTime(Difference difference) {
        return difference.field().equals("seen-time");
    }
}
