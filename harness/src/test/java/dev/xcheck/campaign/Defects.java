package dev.xcheck.campaign;

import dev.xcheck.campaign.PlantedTarget.Defect;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;

/** Defects to plant. */
public final class Defects {
    /** The two below have one signature: XACK replies with too high a number. */
    public static final Defect ACK_COUNTS_REPEATS = oneTooMany("XACK", (ids, count) -> count > 0 && hasRepeats(ids));

    public static final Defect ACK_OF_TWO_COUNTS_THREE = oneTooMany("XACK", (ids, count) -> count == 2);

    public static final Defect DELREF_KEEPS_RECORDS = mishearing("XDELEX", "DELREF", "KEEPREF");

    public static final Defect CRASH_ON_DELETING_A_BUSY_CONSUMER = new Defect() {
        @Override
        public Optional<String> crash(Step.Command command, Reply right) {
            boolean busy = command.name().equals("XGROUP DELCONSUMER") && right instanceof Reply.Int n && n.value() > 0;
            return busy ? Optional.of("assertion failed: owner != NULL") : Optional.empty();
        }
    };

    private Defects() {}

    public static Defect mishearing(String name, String word, String parsed) {
        return new Defect() {
            @Override
            public Step.Command mishear(Step.Command command) {
                return command.name().equals(name)
                        ? command.withWords(command.words().stream()
                                .map(sent -> sent.is(word) ? Bytes.of(parsed) : sent)
                                .toList())
                        : command;
            }
        };
    }

    public static Defect misreporting(String name, UnaryOperator<Reply> wrong) {
        return new Defect() {
            @Override
            public Reply misreport(Step.Command command, Reply right) {
                return command.name().equals(name) ? wrong.apply(right) : right;
            }
        };
    }

    /** The reply with the value of every field of this name changed, at any depth. */
    public static Reply changing(Reply reply, String field, UnaryOperator<Reply> change) {
        List<Reply> items = new ArrayList<>(reply.items());
        for (int i = 0; i < items.size(); i++) {
            boolean named = i % 2 == 1 && items.get(i - 1).equals(new Reply.Bulk(Bytes.of(field)));
            items.set(i, named ? change.apply(items.get(i)) : changing(items.get(i), field, change));
        }
        return items.isEmpty() ? reply : reply instanceof Reply.Pairs ? new Reply.Pairs(items) : new Reply.Array(items);
    }

    private static Defect oneTooMany(String name, BiPredicate<List<Bytes>, Long> when) {
        return new Defect() {
            @Override
            public Reply misreport(Step.Command command, Reply right) {
                return command.name().equals(name)
                                && right instanceof Reply.Int count
                                && when.test(CommandSpecs.words(command.words(), Role.ID), count.value())
                        ? new Reply.Int(count.value() + 1)
                        : right;
            }
        };
    }

    private static boolean hasRepeats(List<Bytes> ids) {
        return Set.copyOf(ids).size() < ids.size();
    }
}
