package dev.xcheck.tools.export;

import dev.xcheck.check.Difference;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Prediction;
import dev.xcheck.script.Predictions;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.tools.export.Condition.Expect;
import dev.xcheck.tools.export.Condition.Near;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A value that the model predicts for a script that begins at {@code start}, and the conditions that test for it. */
record Expected(long start, Prediction<Optional<Reply>> value) {

    private static final Pattern ID = Pattern.compile("(\\d{1,18})-\\d+");

    /** The first field of each of XINFO's maps. */
    private static final Set<Reply> FIRST_FIELDS =
            Set.of(new Reply.Bulk(Bytes.of("length")), new Reply.Bulk(Bytes.of("name")));

    static Expected always(Reply value) {
        Optional<Reply> present = Optional.of(value).filter(reply -> !reply.equals(Difference.ABSENT));
        return new Expected(0, new Prediction<>(present, present, present));
    }

    Expected at(ReplyPath path) {
        return new Expected(start, value.map(whole -> whole.flatMap(path::in)));
    }

    /**
     * Conditions that together test for this value. It is split up where it holds times, errors or XINFO's maps, to
     * which newer releases add fields.
     */
    List<Condition> conditions(String reply, ReplyPath path) {
        Optional<Reply> still = value.still();
        if (value.isTimeless() && still.filter(Expected::hasLooseParts).isEmpty()) {
            return List.of(new Condition(reply, path, new Expect(still)));
        }
        List<Reply> items = items(still);
        if (!value.map(one -> items(one).size()).isTimeless()) {
            return List.of();
        } else if (items.isEmpty()) {
            return near().stream().map(near -> new Condition(reply, path, near)).toList();
        }
        List<Condition> conditions = new ArrayList<>();
        if (isInfo(still.orElseThrow())) {
            for (int i = 0; i < items.size(); i += 2) {
                if (items.get(i) instanceof Reply.Bulk field) {
                    String name = field.value().chars();
                    conditions.addAll(at(ReplyPath.WHOLE.then(name)).conditions(reply, path.then(name)));
                }
            }
        } else {
            // The first place past the end of a list must be empty.
            for (int i = 0; i <= items.size(); i++) {
                conditions.addAll(at(ReplyPath.WHOLE.then(i)).conditions(reply, path.then(i)));
            }
        }
        return conditions;
    }

    private static boolean hasLooseParts(Reply value) {
        return isInfo(value)
                || value.items().stream().anyMatch(item -> item instanceof Reply.Failure || hasLooseParts(item));
    }

    /** An entry's fields can have the same names, but their values are all strings. */
    private static boolean isInfo(Reply value) {
        List<Reply> items = value.items();
        return items.size() > 2
                && FIRST_FIELDS.contains(items.get(0))
                && items.stream().anyMatch(Reply.Int.class::isInstance);
    }

    private static List<Reply> items(Optional<Reply> value) {
        return value.map(Reply::items).orElse(List.of());
    }

    private Optional<Near> near() {
        return value.still()
                .flatMap(Expected::millis)
                .flatMap(first -> value.later().flatMap(Expected::millis).flatMap(second -> {
                    if (second - first == Predictions.LATER_MILLIS) {
                        return Optional.of(new Near(first - start, true));
                    }
                    return first.equals(second) ? Optional.of(new Near(first, false)) : Optional.empty();
                }));
    }

    private static Optional<Long> millis(Reply value) {
        if (value instanceof Reply.Bulk bulk) {
            Matcher id = ID.matcher(bulk.value().chars());
            return id.matches() ? Optional.of(Long.parseLong(id.group(1))) : Optional.empty();
        }
        return value instanceof Reply.Int number ? Optional.of(number.value()) : Optional.empty();
    }
}
