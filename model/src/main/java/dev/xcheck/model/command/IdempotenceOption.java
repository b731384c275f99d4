package dev.xcheck.model.command;

import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.ProducersView;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code [IDMP producer iid | IDMPAUTO producer]}, as XADD takes it. */
final class IdempotenceOption {
    private static final Comparator<List<Bytes>> BY_NAME_AND_VALUE =
            Comparator.<List<Bytes>, Bytes>comparing(field -> field.get(0)).thenComparing(field -> field.get(1));

    private final boolean known;
    private @Nullable Bytes producer;
    private @Nullable Bytes iid;

    IdempotenceOption(Context context) {
        known = context.has(Feature.IDMP);
    }

    /** Reads the option, if it comes next. */
    boolean accept(Arguments arguments) {
        boolean explicit = known && arguments.accept("IDMP", 2);
        if (!explicit && !(known && arguments.accept("IDMPAUTO", 1))) {
            return false;
        }
        if (isWanted()) {
            throw new CommandError("ERR syntax error, IDMP/IDMPAUTO specified multiple times");
        }
        producer = notEmpty(arguments.next(), explicit ? "IDMP" : "IDMPAUTO", "producer");
        iid = explicit ? notEmpty(arguments.next(), "IDMP", "idempotent") : null;
        return true;
    }

    /** A primary propagates an add only if it was no duplicate there, so a replica adds it whatever it remembers. */
    static boolean isDecidedByPrimary(Context context) {
        return context.isReplaying() && !context.has(Quirk.EXPIRED_RETRY_LOST_IN_AOF);
    }

    boolean isWanted() {
        return producer != null;
    }

    /** The producer and idempotent ID under which the add is remembered. */
    Optional<ProducersView.Pair> pair(List<Bytes> fields) {
        return Optional.ofNullable(producer)
                .map(name -> new ProducersView.Pair(name, iid == null ? sorted(fields) : List.of(iid)));
    }

    /** The option that gives this pair. IDMPAUTO's ID is the entry's fields, so it has at least two words. */
    static List<Bytes> words(ProducersView.Pair pair) {
        return pair.iid().size() == 1
                ? Bytes.list("IDMP", pair.producer(), pair.iid())
                : Bytes.list("IDMPAUTO", pair.producer());
    }

    private static List<Bytes> sorted(List<Bytes> fields) {
        return IntStream.range(0, fields.size() / 2)
                .mapToObj(i -> fields.subList(2 * i, 2 * i + 2))
                .sorted(BY_NAME_AND_VALUE)
                .flatMap(List::stream)
                .toList();
    }

    private static Bytes notEmpty(Bytes word, String option, String what) {
        if (word.length() == 0) {
            throw new CommandError("ERR syntax error, " + option + " requires a non-empty " + what + " ID");
        }
        return word;
    }
}
