package dev.xcheck.shrink.passes;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.Settings;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** The plain names and values that a minimal script uses. Any other word stays only where the failure needs it. */
final class CanonicalWords {
    static final Bytes VALUE = Bytes.of("v");

    static final Comparator<CommandWord> ORDER = Comparator.comparingLong(CanonicalWords::rank)
            .thenComparingInt(word -> word.text().length())
            .thenComparing(CommandWord::text);

    private static final long AUTOMATIC_ID = Long.MAX_VALUE;
    private static final long ODD = AUTOMATIC_ID - 1;
    private static final long LONG_VALUE = ODD - 1;

    /** The first names of each kind. Later ones are numbered: s, t, u, s4, s5. */
    private static final Map<Role, String> LETTERS = Map.ofEntries(
            Map.entry(Role.KEY, "stu"),
            Map.entry(Role.GROUP, "ghi"),
            Map.entry(Role.CONSUMER, "cde"),
            Map.entry(Role.PRODUCER, "pqr"),
            Map.entry(Role.IID, "ab"),
            Map.entry(Role.FIELD, "f"));

    private CanonicalWords() {}

    static boolean isOdd(CommandWord word) {
        return rank(word) >= LONG_VALUE;
    }

    static boolean isNamed(Role role) {
        return LETTERS.containsKey(role);
    }

    /** The name with this index, from 0. */
    static Bytes name(Role role, int index) {
        String letters = LETTERS.getOrDefault(role, "");
        return Bytes.of(
                index < letters.length() ? letters.substring(index, index + 1) : letters.substring(0, 1) + (index + 1));
    }

    static Bytes value(long length) {
        return Bytes.of(VALUE.chars().repeat((int) length));
    }

    static Bytes id(long ordinal) {
        return new StreamId(ordinal, 0).bytes();
    }

    /** Options stand in the order of the command table, but for these two. */
    static int optionRank(CommandWord option) {
        String keyword = option.text().keyword();
        return switch (keyword) {
            case "GROUP" -> 0;
            case "IDS" -> Integer.MAX_VALUE;
            default -> 2 + CommandSpecs.of(option.command()).options().indexOf(keyword);
        };
    }

    private static long rank(CommandWord word) {
        Bytes text = word.text();
        return switch (word.role()) {
            case NAME -> text.chars().equals(text.keyword()) ? 0 : ODD;
            case OPTION -> text.chars().equals(text.keyword()) ? optionRank(word) : ODD;
            case SETTING -> Settings.DEFAULT_CONFIG.containsKey(text.chars()) ? 0 : ODD;
            case KEY, GROUP, CONSUMER, PRODUCER, IID, FIELD -> nameRank(word.role(), text);
            case ID -> idRank(word);
            case NUMBER, ID_COUNT -> numberRank(text.integer().orElse(-1));
            case VALUE, STRAY -> valueRank(text);
        };
    }

    private static long nameRank(Role role, Bytes text) {
        if (text.length() == 0) {
            return ODD;
        }
        long index = text.length() == 1
                ? LETTERS.getOrDefault(role, "").indexOf(text.chars())
                : new Bytes(text.chars().substring(1)).integer().orElse(0) - 1;
        return index >= 0
                        && name(role, (int) Math.min(index, Integer.MAX_VALUE - 1))
                                .equals(text)
                ? index
                : ODD;
    }

    private static long idRank(CommandWord word) {
        List<Bytes> symbols = CommandSpecs.of(word.command()).idSymbols();
        if (symbols.contains(word.text())) {
            return symbols.indexOf(word.text()) - (long) symbols.size();
        }
        if (word.isAutomaticId()) {
            return AUTOMATIC_ID;
        }
        long ms = StreamId.parse(word.text(), 0).map(StreamId::ms).orElse(0L);
        return ms > 0 && id(ms).equals(word.text()) ? ms : ODD;
    }

    private static long numberRank(long number) {
        return number < 0 ? ODD : number;
    }

    private static long valueRank(Bytes text) {
        if (text.equals(VALUE)) {
            return 0;
        }
        return text.equals(value(text.length())) ? LONG_VALUE : ODD;
    }
}
