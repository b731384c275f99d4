package dev.xcheck.tools.paste;

import static java.util.stream.Collectors.joining;

import dev.xcheck.model.reply.Quoting;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Gathers, by reason, the lines that were left out or read by a guess. */
final class ReaderNotes {
    private static final int EXAMPLES = 5;
    private static final int NAME_LENGTH = 24;

    /** Each text takes the number of lines. */
    enum Reason {
        REPLY("left out %s of replies, since the model says what to expect"),
        COMMENT("left out %s of comments"),
        TEXT("left out %s of other text"),
        UNCHECKED("left out %s with commands that xcheck does not check"),
        CHANGING("left out %s with unchecked commands that may have changed the script's keys"),
        PROSE("left out %s of prose that starts like a command"),
        MENTION("left out %s where a command is only mentioned"),
        OUTCOME("left out %s showing the outcome instead of the steps"),
        PLACEHOLDER("left out %s with a placeholder, which needs the real words"),
        UNFINISHED("left out %s of a command or transaction that the file does not finish"),
        CONNECTION("left out %s about one of several connections"),
        MALFORMED("guessed that a malformed command is meant, on %s"),
        REMARK("guessed where a remark starts, on %s"),
        STAND_IN("guessed the effect of a write to one of the script's keys, and put a plain SET in its place, on %s"),
        AUTO_ID("guessed which ID an XADD * made, on %s"),
        UNKNOWN_ID("found no XADD for an ID that is used on %s");

        private final String text;

        Reason(String text) {
            this.text = text;
        }
    }

    private record Tally(BitSet lines, Set<String> names) {}

    private final Map<Reason, Tally> tallies = new EnumMap<>(Reason.class);

    void add(Reason reason, int line) {
        tally(reason).lines().set(line);
    }

    /** Also keeps the name of the line's command, as an example. */
    void add(Reason reason, int line, String name) {
        add(reason, line);
        Set<String> names = tally(reason).names();
        if (names.size() < EXAMPLES) {
            names.add(Quoting.escape(name.substring(0, Math.min(name.length(), NAME_LENGTH))));
        }
    }

    boolean has(Reason reason) {
        return tallies.containsKey(reason);
    }

    List<String> lines() {
        return tallies.entrySet().stream()
                .map(entry -> describe(entry.getKey(), entry.getValue()))
                .toList();
    }

    private Tally tally(Reason reason) {
        return tallies.computeIfAbsent(reason, unused -> new Tally(new BitSet(), new TreeSet<>()));
    }

    private static String describe(Reason reason, Tally tally) {
        int count = tally.lines().cardinality();
        String noun = count == 1 ? "line" : "lines";
        String first = tally.lines().stream()
                .limit(EXAMPLES)
                .mapToObj(Integer::toString)
                .collect(joining(", "));
        return reason.text.formatted(count + " " + noun)
                + (tally.names().isEmpty() ? "" : " (" + String.join(", ", tally.names()) + ")")
                + ": " + noun + " " + first + (count > EXAMPLES ? ", ..." : "");
    }
}
