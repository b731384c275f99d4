package dev.xcheck.check.portable;

import dev.xcheck.check.DataEffect;
import dev.xcheck.check.Difference;
import dev.xcheck.check.LocatedDifference;
import dev.xcheck.check.StreamSnapshot;
import dev.xcheck.model.reply.Reply;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Tells what a difference in a reply or in a dump means for the data, if anything. */
final class DataEffects {
    private static final Set<String> READS =
            Set.of("XRANGE", "XREVRANGE", "XREAD", "XREADGROUP", "XCLAIM", "XAUTOCLAIM");

    private DataEffects() {}

    static Optional<DataEffect> inDump(LocatedDifference located) {
        Reply expected = located.difference().expected();
        Reply actual = located.difference().actual();
        if (located.difference().isOfShape() || located.difference().isOfRefusal()) {
            return Optional.empty();
        }
        return switch (located.command() + " " + located.field()) {
            case "TYPE reply" ->
                Optional.of(
                        isNone(actual)
                                ? DataEffect.LOSES_KEY
                                : isNone(expected) ? DataEffect.EXTRA_KEY : DataEffect.WRONG_TYPE);
            case "XRANGE reply" ->
                Optional.of(
                        compare(firsts(expected), firsts(actual), DataEffect.LOSES_ENTRIES, DataEffect.EXTRA_ENTRIES)
                                .filter(effect -> !differOnlyInTheLast(expected.items(), actual.items()))
                                .orElse(DataEffect.ALTERS_ENTRIES));
            case "XINFO GROUPS reply", "XINFO GROUPS name" ->
                Optional.of(
                        actual.items().size() > expected.items().size()
                                ? DataEffect.EXTRA_GROUPS
                                : DataEffect.LOSES_GROUPS);
            case "XPENDING reply", "XPENDING pending" ->
                compare(firsts(expected), firsts(actual), DataEffect.LOSES_RECORDS, DataEffect.EXTRA_RECORDS);
            case "XPENDING pending-owner" -> Optional.of(DataEffect.WRONG_OWNER);
            case "XINFO GROUPS last-delivered-id" ->
                Optional.of(
                        StreamSnapshot.toId(actual).isAbove(StreamSnapshot.toId(expected))
                                ? DataEffect.POSITION_TOO_HIGH
                                : DataEffect.POSITION_TOO_LOW);
            default -> Optional.empty();
        };
    }

    static Optional<DataEffect> inReply(LocatedDifference located) {
        Difference difference = located.difference();
        List<Reply> expected = entries(difference.expected());
        List<Reply> actual = entries(difference.actual());
        if (!READS.contains(located.command())
                || difference.isOfShape()
                || difference.isOfRefusal()
                || expected.equals(actual)) {
            return Optional.empty();
        }
        return compare(
                        firsts(new Reply.Array(expected)),
                        firsts(new Reply.Array(actual)),
                        DataEffect.OMITS_ENTRIES,
                        DataEffect.RETURNS_EXTRA)
                .or(() -> Optional.of(DataEffect.RETURNS_ALTERED));
    }

    /** The entries anywhere in a reply: each a list of an ID and its fields. */
    static List<Reply> entries(Reply reply) {
        List<Reply> items = reply.items();
        boolean isEntry = items.size() == 2
                && ReplyForms.text(items.get(0)).chars().matches("-?\\d+-\\d+")
                && !(items.get(1) instanceof Reply.Bulk)
                && items.get(1).items().stream().allMatch(word -> word.items().isEmpty())
                && !items.get(1).equals(Reply.Array.of());
        return isEntry
                ? List.of(items.get(1) instanceof Reply.Nil ? Reply.Array.of(items.get(0)) : reply)
                : items.stream().flatMap(item -> entries(item).stream()).toList();
    }

    private static Optional<DataEffect> compare(
            List<Reply> expected, List<Reply> actual, DataEffect fewer, DataEffect more) {
        return !Set.copyOf(actual).containsAll(expected)
                ? Optional.of(fewer)
                : Optional.of(more).filter(any -> actual.size() > expected.size());
    }

    /** The IDs with which the rows of a list begin; for a lone ID, that. */
    private static List<Reply> firsts(Reply rows) {
        return rows instanceof Reply.Bulk
                ? List.of(rows)
                : rows.items().stream()
                        .map(row -> row.items().isEmpty() ? row : row.items().get(0))
                        .toList();
    }

    private static boolean differOnlyInTheLast(List<Reply> expected, List<Reply> actual) {
        return !expected.isEmpty()
                && expected.size() == actual.size()
                && expected.subList(0, expected.size() - 1).equals(actual.subList(0, actual.size() - 1));
    }

    private static boolean isNone(Reply type) {
        return ReplyForms.text(type).is("none");
    }
}
