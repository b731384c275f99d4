package dev.xcheck.model.command;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.StreamId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;

/** The ways in which commands read an ID. */
final class IdArguments {
    private IdArguments() {}

    /** {@code ms-seq} or {@code ms}. */
    static StreamId strict(Bytes word) {
        return strict(word, 0);
    }

    static List<StreamId> strict(List<Bytes> words) {
        List<StreamId> ids = new ArrayList<>(words.size());
        for (Bytes word : words) {
            ids.add(strict(word));
        }
        return ids;
    }

    private static StreamId strict(Bytes word, long missingSeq) {
        return StreamId.parse(word, missingSeq).orElseThrow(() -> new CommandError(Errors.BAD_ID));
    }

    /** An ID, {@code -} or {@code +}. */
    static StreamId orExtreme(Bytes word, long missingSeq) {
        if (word.is("-")) {
            return StreamId.MIN;
        }
        return word.is("+") ? StreamId.MAX : strict(word, missingSeq);
    }

    /** The lowest ID that a range includes. */
    static StreamId start(Bytes word) {
        return isExclusive(word)
                ? excluded(word, 0).next().orElseThrow(() -> new CommandError("ERR invalid start ID for the interval"))
                : orExtreme(word, 0);
    }

    /** The highest ID that a range includes. */
    static StreamId end(Bytes word) {
        return isExclusive(word)
                ? excluded(word, StreamId.FULL)
                        .previous()
                        .orElseThrow(() -> new CommandError("ERR invalid end ID for the interval"))
                : orExtreme(word, StreamId.FULL);
    }

    /** The part of a map between two inclusive bounds, which may be in the wrong order. */
    static <V> NavigableMap<StreamId, V> between(NavigableMap<StreamId, V> map, StreamId start, StreamId end) {
        return start.isAbove(end) ? Collections.emptyNavigableMap() : map.subMap(start, true, end, true);
    }

    private static boolean isExclusive(Bytes word) {
        return word.chars().startsWith("(");
    }

    private static StreamId excluded(Bytes word, long missingSeq) {
        return strict(new Bytes(word.chars().substring(1)), missingSeq);
    }
}
