package dev.xcheck.check;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.syntax.CommandSpecs;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** A place where two replies differ, narrowed to the innermost named field, or else {@link InfoFields#REPLY}. */
public record Difference(ReplyPath path, String field, Reply expected, Reply actual) {
    /** Stands for the value of a field that only the other reply has. */
    public static final Reply ABSENT = new Reply.Status(Bytes.of("(no such field)"));

    private static final List<String> XPENDING_RECORD = List.of("pending", "pending-owner", "idle", "delivery-count");

    /** The columns of a pending record in a group's list, and in a consumer's, which names no owner. */
    private static final List<String> GROUP_RECORD =
            List.of("pending", "pending-owner", "delivery-time", "delivery-count");

    private static final List<String> CONSUMER_RECORD = List.of("pending", "delivery-time", "delivery-count");

    /** The columns of an entry that XREADGROUP gives under CLAIM. */
    private static final List<String> CLAIMED_ENTRY = List.of("id", "fields", "idle", "delivery-count");

    /** The differences between two replies to the command, in the order of their fields. */
    public static List<Difference> between(String command, ReplyPath path, Reply expected, Reply actual) {
        List<Difference> found = new ArrayList<>();
        Difference whole = new Difference(path, InfoFields.REPLY, expected, actual);
        switch (command) {
            case "XINFO STREAM" -> whole.narrowMap(found);
            case "XINFO GROUPS", "XINFO CONSUMERS" -> whole.narrowMaps(found);
            case "XPENDING" -> whole.narrowRecords(found, row -> XPENDING_RECORD);
            case "XREADGROUP" -> whole.narrowClaims(found);
            case "PEXPIRETIME" -> new Difference(path, InfoFields.EXPIRY, expected, actual).keep(found);
            case "TYPE" -> whole.keepWord(found);
            default -> whole.keep(found);
        }
        return found;
    }

    public static List<Difference> betweenDumps(Reply expected, Reply actual) {
        return expected.equals(actual) ? List.of() : between("XINFO STREAM", ReplyPath.WHOLE, expected, actual);
    }

    public static List<Difference> betweenAnswers(List<Bytes> query, Reply expected, Reply actual) {
        return expected.equals(actual)
                ? List.of()
                : between(CommandSpecs.name(query), ReplyPath.WHOLE, expected, actual);
    }

    public Evidence asEvidence(List<Bytes> query, String explanation) {
        return new Evidence(query, path, Evidence.Printed.of(expected), Evidence.Printed.of(actual), explanation);
    }

    /** Whether one of the two paths is inside the other. A difference in a map's form overlaps none of its fields. */
    public boolean overlaps(Difference other) {
        if (field.equals(InfoFields.FORM) || other.field.equals(InfoFields.FORM)) {
            return field.equals(other.field) && path.equals(other.path);
        }
        int shared = Math.min(path.parts().size(), other.path.parts().size());
        return path.parts().subList(0, shared).equals(other.path.parts().subList(0, shared));
    }

    public DifferenceKind kind() {
        return InfoFields.isTime(field) && expected instanceof Reply.Int right && actual instanceof Reply.Int wrong
                ? DifferenceKind.ofTimes(right.value(), wrong.value())
                : DifferenceKind.of(expected, actual);
    }

    /** Whether it is between two times that are both set, or both not, and no further apart than this. */
    public boolean isOfTimeWithin(long millis) {
        return InfoFields.isTime(field)
                && expected instanceof Reply.Int right
                && actual instanceof Reply.Int wrong
                && (wrong.value() < 0) == (right.value() < 0)
                && wrong.value() >= right.value() - millis
                && wrong.value() <= right.value() + millis;
    }

    public boolean isOfIdleTime() {
        return field.equals("idle") || field.equals("inactive");
    }

    public boolean isOfRefusal() {
        return expected instanceof Reply.Failure || actual instanceof Reply.Failure;
    }

    /** Whether it is in when a consumer was seen or active, where both say that it was. */
    public boolean isOfConsumerTime() {
        return field().matches("seen-time|active-time")
                && expected() instanceof Reply.Int one
                && actual() instanceof Reply.Int other
                && one.value() >= 0
                && other.value() >= 0;
    }

    /** Whether one of the replies lacks the field. */
    public boolean isOfPresence() {
        return expected.equals(ABSENT) || actual.equals(ABSENT);
    }

    public boolean isOfShape() {
        return isOfPresence() || InfoFields.isOfManner(field);
    }

    private void keep(List<Difference> found) {
        if (!expected.equals(actual)) {
            found.add(this);
        }
    }

    /** The idle times of claimed entries, if nothing else differs; otherwise the whole reply. */
    private void narrowClaims(List<Difference> found) {
        List<Difference> times = new ArrayList<>();
        found.addAll(differsOnlyInIdleTimes(times) ? times : List.of(this));
    }

    private boolean differsOnlyInIdleTimes(List<Difference> times) {
        if (expected.equals(actual) || !hasSameLength()) {
            return expected.equals(actual);
        }
        for (int i = 0; i < expected.items().size(); i++) {
            Difference part = item(i, path.then(i), "idle");
            if (expected.items().size() == CLAIMED_ENTRY.size()
                    && i == CLAIMED_ENTRY.indexOf("idle")
                    && part.expected instanceof Reply.Int) {
                part.keep(times);
            } else if (!part.differsOnlyInIdleTimes(times)) {
                return false;
            }
        }
        return true;
    }

    private void keepWord(List<Difference> found) {
        boolean sameWord = expected instanceof Reply.Status word && actual.equals(new Reply.Bulk(word.text()));
        (sameWord ? new Difference(path, InfoFields.FORM, expected, actual) : this).keep(found);
    }

    private boolean hasSameLength() {
        return expected.getClass() == actual.getClass()
                && !expected.items().isEmpty()
                && expected.items().size() == actual.items().size();
    }

    private Difference item(int index, ReplyPath at, String name) {
        return new Difference(
                at, name, expected.items().get(index), actual.items().get(index));
    }

    private void narrowMaps(List<Difference> found) {
        if (!hasSameLength()) {
            keep(found);
            return;
        }
        for (int i = 0; i < expected.items().size(); i++) {
            item(i, path.then(i), field).narrowMap(found);
        }
    }

    /** Fields are matched by name, so that one which is missing or out of place hides none of the others. */
    private void narrowMap(List<Difference> found) {
        List<String> wanted = names(expected);
        List<String> given = names(actual);
        if (!isMap(expected, wanted) || !isMap(actual, given)) {
            keep(found);
            return;
        }
        if (expected.getClass() != actual.getClass()) {
            found.add(new Difference(path, InfoFields.FORM, expected, actual));
        }
        Set<String> names = new LinkedHashSet<>(wanted);
        names.addAll(given);
        for (String name : names) {
            Difference value = new Difference(
                    path.then(name),
                    name,
                    ReplyPath.field(expected, name).orElse(ABSENT),
                    ReplyPath.field(actual, name).orElse(ABSENT));
            switch (name) {
                case "groups", "consumers" -> value.narrowMaps(found);
                case "pending" ->
                    value.narrowRecords(
                            found, row -> row.items().size() == GROUP_RECORD.size() ? GROUP_RECORD : CONSUMER_RECORD);
                default -> value.keep(found);
            }
        }
        if (!wanted.equals(given)
                && !wanted.stream()
                        .filter(given::contains)
                        .toList()
                        .equals(given.stream().filter(wanted::contains).toList())) {
            found.add(new Difference(path, InfoFields.FORM, expected, actual));
        }
    }

    private static boolean isMap(Reply reply, List<String> names) {
        return !names.isEmpty() && 2 * Set.copyOf(names).size() == reply.items().size();
    }

    private static List<String> names(Reply map) {
        List<String> names = new ArrayList<>();
        for (int i = 0; i < map.items().size(); i += 2) {
            if (map.items().get(i) instanceof Reply.Bulk name) {
                names.add(name.value().chars());
            }
        }
        return names;
    }

    private void narrowRecords(List<Difference> found, Function<Reply, List<String>> columnsOf) {
        if (!hasSameLength()) {
            keep(found);
            return;
        }
        for (int i = 0; i < expected.items().size(); i++) {
            Difference row = item(i, path.then(i), field);
            List<String> columns = columnsOf.apply(row.expected);
            if (!row.hasSameLength() || row.expected.items().size() != columns.size()) {
                row.keep(found);
                continue;
            }
            for (int column = 0; column < columns.size(); column++) {
                row.item(column, row.path.then(column), columns.get(column)).keep(found);
            }
        }
    }
}
