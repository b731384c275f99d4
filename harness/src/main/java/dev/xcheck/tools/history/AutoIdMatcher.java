package dev.xcheck.tools.history;

import dev.xcheck.tools.history.ReaderNotes.Reason;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Matches the automatic IDs of one stream with the IDs that later commands quote. Both rise with time. */
final class AutoIdMatcher {
    /** How far the time of a log's line may lie from the time in the ID that it made. */
    private static final long TOLERANCE_MICROS = 20_000;

    /** A match is a guess if the next best is no further off than this. */
    private static final long MARGIN_MICROS = 1_000;

    private static final long UNKNOWN = -1;

    /** In 2001. A smaller time is a time of day. */
    private static final long FIRST_DATE_MICROS = 1_000_000_000_000_000L;

    /** @param floor the highest milliseconds of any explicit ID before it */
    private record Add(int step, Source source, long floor) {}

    /** The quoted IDs that share a millisecond: how many entries they imply, and where the last is first used. */
    private record Quote(int entries, int step, int line, boolean mustExist) {}

    /** An ID that XSETID has named after so many adds: its milliseconds, and how many entries it implies in those. */
    private record LastId(long millis, int entries, int addsBefore) {}

    private final List<LastId> lastIds = new ArrayList<>();
    private final List<Add> adds = new ArrayList<>();
    private final Map<Long, Quote> quotes = new TreeMap<>();
    private final Set<Long> spelled = new HashSet<>();
    private long floor;

    void add(int step, Source source) {
        adds.add(new Add(step, source, floor));
    }

    /** A command gave the stream this last ID. */
    void raise(String id) {
        String digits = id.split("-", 2)[0];
        if (digits.matches("\\d{1,20}")) {
            long millis = digits.length() > 18 ? Long.MAX_VALUE : Long.parseLong(digits);
            spelled.add(millis);
            floor = Math.max(floor, millis);
        }
    }

    void quoteAsLast(long millis, int sequence) {
        lastIds.add(new LastId(millis, sequence + 1, adds.size()));
    }

    void quote(long millis, int sequence, int step, int line, boolean mustExist) {
        if (!spelled.contains(millis)) {
            quotes.merge(
                    millis,
                    new Quote(sequence + 1, step, line, mustExist),
                    (old, now) -> now.entries() > old.entries() ? now : old);
        }
    }

    /** The ID for each step that needs one. Where only its milliseconds are known, the server numbers it. */
    Map<Integer, String> ids(ReaderNotes notes) {
        long[] millis = match(notes);
        long[] ceiling = new long[adds.size() + 1];
        ceiling[adds.size()] = Long.MAX_VALUE;
        for (int i = adds.size() - 1; i >= 0; i--) {
            ceiling[i] = millis[i] == UNKNOWN ? ceiling[i + 1] : millis[i] - 1;
        }
        Map<Integer, String> ids = new HashMap<>();
        long previous = 0;
        for (int i = 0; i < adds.size(); i++) {
            Add add = adds.get(i);
            long latest = isTimed(add) ? Math.min(add.source().micros() / 1000, ceiling[i]) : ceiling[i];
            if (millis[i] != UNKNOWN) {
                previous = millis[i];
                String made = add.source().madeId();
                ids.put(add.step(), made == null ? previous + "-*" : made);
            } else if (latest != Long.MAX_VALUE && add.floor() <= latest + 1) {
                previous = Math.max(Math.max(previous, add.floor()), latest);
                ids.put(add.step(), previous + "-*");
            }
        }
        return ids;
    }

    /** The milliseconds of each add that a reply shows or a later command quotes. */
    private long[] match(ReaderNotes notes) {
        long[] millis = new long[adds.size()];
        TreeMap<Long, Integer> answered = new TreeMap<>();
        for (int i = 0; i < adds.size(); i++) {
            String made = adds.get(i).source().madeId();
            millis[i] = made == null ? UNKNOWN : Long.parseLong(made.split("-", 2)[0]);
            if (made != null) {
                answered.put(millis[i], i);
            }
        }
        int from = 0;
        for (Map.Entry<Long, Quote> entry : quotes.entrySet()) {
            long wanted = entry.getKey();
            Map.Entry<Long, Integer> before = answered.floorEntry(wanted);
            from = Math.max(from, before == null ? 0 : before.getValue() + 1);
            while (from < adds.size() && isTimed(adds.get(from)) && offset(from, wanted) < -TOLERANCE_MICROS) {
                from++;
            }
            if (!answered.containsKey(wanted)) {
                from = tie(wanted, entry.getValue(), from, millis, notes);
            }
        }
        lastIds.forEach(last -> tieToLastAdds(last, millis));
        return millis;
    }

    /**
     * An add may be logged just after the millisecond of its ID. By that time it would get a higher ID than XSETID
     * names as the last, and XSETID would be refused.
     */
    private void tieToLastAdds(LastId last, long[] millis) {
        int first = last.addsBefore() - last.entries();
        IntPredicate fits = add -> millis[add] == last.millis()
                || (millis[add] == UNKNOWN
                        && isTimed(adds.get(add))
                        && adds.get(add).floor() < last.millis()
                        && offset(add, last.millis()) >= 0
                        && offset(add, last.millis()) <= MARGIN_MICROS);
        if (first >= 0
                && IntStream.range(first, last.addsBefore()).allMatch(fits)
                && Arrays.stream(millis, 0, first).allMatch(earlier -> earlier < last.millis())) {
            Arrays.fill(millis, first, last.addsBefore(), last.millis());
        }
    }

    /** Assigns the milliseconds to the closest run of adds, and returns the first add after that run. */
    private int tie(long wanted, Quote quote, int from, long[] millis, ReaderNotes notes) {
        int best = -1;
        long least = Long.MAX_VALUE;
        long second = Long.MAX_VALUE;
        for (int first = from; isCandidate(first, wanted, quote, millis); first++) {
            long distance =
                    Math.max(Math.abs(offset(first, wanted)), Math.abs(offset(first + quote.entries() - 1, wanted)));
            second = Math.min(second, Math.max(least, distance));
            if (distance < least) {
                best = first;
                least = distance;
            }
            if (second == 0) {
                break;
            }
        }
        if (best < 0) {
            if (quote.mustExist()) {
                notes.add(Reason.UNKNOWN_ID, quote.line());
            }
            return from;
        }
        if (second - least <= MARGIN_MICROS || least > 2 * MARGIN_MICROS) {
            notes.add(
                    isTimed(adds.get(best)) ? Reason.NEAREST_ID : Reason.AUTO_ID,
                    adds.get(best).source().line());
        }
        Arrays.fill(millis, best, best + quote.entries(), wanted);
        return best + quote.entries();
    }

    private boolean isCandidate(int first, long wanted, Quote quote, long[] millis) {
        int last = first + quote.entries() - 1;
        return last < adds.size()
                && millis[first] == UNKNOWN
                && millis[last] == UNKNOWN
                && adds.get(last).step() < quote.step()
                && offset(last, wanted) <= TOLERANCE_MICROS;
    }

    /** How many microseconds after the millisecond an add was logged, or before it if negative; 0 without a time. */
    private long offset(int add, long millis) {
        if (!isTimed(adds.get(add))) {
            return 0;
        }
        long after = adds.get(add).source().micros() - millis * 1000;
        return after < 0 ? after : Math.max(0, after - 999);
    }

    private static boolean isTimed(Add add) {
        return add.source().micros() > FIRST_DATE_MICROS;
    }
}
