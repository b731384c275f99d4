package dev.xcheck.tools.explain;

import static java.util.stream.Collectors.joining;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.state.PendingEntry;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.text.TextFormat;
import java.util.List;

/** Shortens names, values and lists of IDs for a page. */
final class Abbreviations {
    private static final int LONGEST_WORD = 40;
    private static final int MOST_WORDS = 8;
    private static final int MOST_IDS = 4;

    private Abbreviations() {}

    static String word(Bytes word) {
        boolean cut = word.length() > LONGEST_WORD;
        return cut
                ? Quoting.quote(new Bytes(word.chars().substring(0, LONGEST_WORD / 2))) + "... ("
                        + TextFormat.count(word.length(), "byte") + ")"
                : Quoting.join(List.of(word));
    }

    static String words(List<Bytes> words, String separator) {
        return words.stream().limit(MOST_WORDS).map(Abbreviations::word).collect(joining(separator))
                + (words.size() > MOST_WORDS ? " and " + (words.size() - MOST_WORDS) + " more" : "");
    }

    static String owner(PendingEntry record) {
        Bytes owner = record.owner();
        return owner == null ? "(nobody)" : word(owner);
    }

    static String ids(List<StreamId> ids) {
        return ids.size() <= MOST_IDS
                ? ids.stream().map(StreamId::toString).collect(joining(", "))
                : ids.get(0) + " ... " + ids.get(ids.size() - 1) + " (" + TextFormat.count(ids.size(), "ID") + ")";
    }
}
