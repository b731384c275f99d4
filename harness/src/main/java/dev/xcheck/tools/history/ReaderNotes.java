package dev.xcheck.tools.history;

import static java.util.stream.Collectors.joining;

import dev.xcheck.model.reply.Quoting;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Gathers, by reason, the lines that were left out or read by a guess. */
public final class ReaderNotes {
    private static final int EXAMPLES = 10;
    private static final int NAME_LENGTH = 24;

    private static final String RECORD =
            "Run the program as xcheck record -- COMMAND, such as xcheck record --port 6379 -- python3 repro.py, or for Redis's suite xcheck record -- ./runtest --host 127.0.0.1 --port {port} --single FILE; or write each command on a line of its own";

    /** Each text takes the number of lines. A reason that has a remedy is a {@link Doubt}. */
    public enum Reason {
        REPLY("left out %s of replies, since the model says what to expect"),
        COMMENT("left out %s of comments"),
        TEXT("left out %s of other text"),
        UNCHECKED("left out %s with commands that xcheck does not check"),
        OTHER_KEYS("left out %s about keys that hold no stream"),
        PROSE("left out %s of prose that starts like a command"),
        MENTION("left out %s where a command is only mentioned"),
        REPEATED("left out a block that repeats an earlier one; the two begin on %s"),
        OUTCOME("left out %s showing the outcome instead of the steps"),
        CONNECTION("left out %s about one of several connections"),
        MALFORMED("guessed that a malformed command is meant, on %s"),
        NEAREST_ID("chose the nearer of two IDs that an XADD * may have made, on %s"),
        PLAIN_ADD("gave an idempotent add its ID in place of its option, on %s"),
        LAST_REPLY("the text has another reply than the model, on %s"),
        CALL("did not run %s with a stream command, or a call of one, in a form that xcheck does not read", RECORD),
        SCRIPT("did not run %s with a Lua script or function", RECORD),
        SLOWLOG(
                "did not read %s with a SLOWLOG, which has only slow commands and cuts them short",
                "Give what MONITOR shows, or use xcheck record"),
        CHANGING(
                "left out %s with unchecked commands that may have changed the script's keys",
                "Write what they do with commands that xcheck checks"),
        PLACEHOLDER("left out %s with a placeholder", "Fill in the real words"),
        UNFINISHED("left out %s of a command or transaction that the file does not finish", "Finish it, or remove it"),
        RETRY(
                "left out %s with the retry of an idempotent add, whose ID a later command quotes",
                "Leave out the commands that quote it"),
        READERS(
                "did not let the reader block on %s, since too many are blocked already",
                "Keep only the lines about the keys that matter"),
        SECOND_RUN("joined blocks that may be separate runs; they begin on %s", "Give one of them"),
        REMARK("guessed where a command ends, on %s", "Put each command on a line of its own, and # before a remark"),
        STAND_IN(
                "guessed the effect of a write to one of the script's keys, and put a plain SET in its place, on %s",
                "Write SET, or remove the line"),
        AUTO_ID("guessed which ID an XADD * made, on %s", "Put its reply beneath it, or its ID in place of the *"),
        UNKNOWN_ID(
                "found no XADD for an ID that is used on %s",
                "Add the XADD with that ID; if a log starts in the middle, give a snapshot from its start with --start FILE.rdb"),
        MIDDLE(
                "the log starts in the middle: it never makes the key or the group that is used on %s",
                "Give a snapshot from its start with --start FILE.rdb, or the whole appendonlydir"),
        OTHER_HISTORY(
                "the replay leaves the pasted history: no release gives the reply shown for %s",
                "Add the commands that came before, or remove the reply if it is the bug");

        private final String text;
        private final String remedy;

        Reason(String text) {
            this(text, "");
        }

        Reason(String text, String remedy) {
            this.text = text;
            this.remedy = remedy;
        }

        public String remedy() {
            return remedy;
        }
    }

    private record Tally(BitSet lines, Set<String> names) {}

    private final Map<Reason, Tally> tallies = new EnumMap<>(Reason.class);

    public void add(Reason reason, int line) {
        tally(reason).lines().set(line);
    }

    /** Also keeps the name of the line's command, as an example. */
    public void add(Reason reason, int line, String name) {
        add(reason, line);
        Set<String> names = tally(reason).names();
        if (names.size() < EXAMPLES) {
            names.add(Quoting.escape(name.substring(0, Math.min(name.length(), NAME_LENGTH))));
        }
    }

    public boolean has(Reason reason) {
        return tallies.containsKey(reason);
    }

    /** All that is not in doubt. */
    public List<String> lines() {
        return tallies.entrySet().stream()
                .filter(entry -> entry.getKey().remedy().isEmpty())
                .map(entry -> describe(entry.getKey(), entry.getValue()))
                .toList();
    }

    public List<Doubt> doubts() {
        return tallies.entrySet().stream()
                .filter(entry -> !entry.getKey().remedy().isEmpty())
                .map(entry -> new Doubt(
                        entry.getKey(),
                        entry.getValue().lines().cardinality(),
                        describe(entry.getKey(), entry.getValue())))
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
