package dev.xcheck.script;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.syntax.CommandFlag;
import dev.xcheck.script.syntax.Role;
import dev.xcheck.script.syntax.TimeRole;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Decides which read-only commands show the state after each step of a script. */
public final class StateQueries {
    /** With this few keys all are dumped after every step, so a step that harms a key it does not name is blamed. */
    private static final int FEW_KEYS = 8;

    /** Past this, whole dumps would cost the square of a script's length, and so are made only after the last step. */
    public static final int LONG_SCRIPT = 2_000;

    /**
     * A long script gets cut dumps of all its keys after so many steps, and in between only the groups of a key that is
     * written.
     */
    private static final int STEPS_BETWEEN_DUMPS = 100;

    /** A lower threshold may be met by waiting, and then a record's time must be known to the millisecond. */
    private static final long LEAST_DISTANT_THRESHOLD = 600_000;

    private static final Bytes XINFO = Bytes.of("XINFO");
    private static final Bytes STREAM = Bytes.of("STREAM");
    private static final Bytes GROUPS = Bytes.of("GROUPS");
    private static final Bytes CONSUMERS = Bytes.of("CONSUMERS");
    private static final Bytes FULL = Bytes.of("FULL");
    private static final Bytes COUNT = Bytes.of("COUNT");
    private static final Bytes ALL = Bytes.of(0);
    /** The COUNT of a cut dump. It shows a small stream's records, whose times the model needs on Redis 7.0. */
    private static final Bytes FIRST = Bytes.of(10);

    private StateQueries() {}

    /** Chooses the queries after one step. It is asked for the steps of one script in order. */
    public interface Style {
        /**
         * Queries for these keys.
         *
         * @param named the keys that the step, or its transaction, has named
         * @param whole false for the steps of a long script before its last
         */
        List<List<Bytes>> of(Step step, Set<Bytes> keys, Set<Bytes> named, boolean whole);
    }

    /** XINFO STREAM FULL, which shows all of a stream in one reply. */
    public static final Style XINFO_FULL = (step, keys, named, whole) -> whole
            ? thorough(step, keys, named)
            : keys.stream().map(key -> full(key, FIRST)).toList();

    public static final Style NOTHING = (step, keys, named, whole) -> List.of();

    /** The type of each key, from which the portable level goes on to ask what it holds. */
    public static final Style TYPES = (step, keys, named, whole) -> (!whole
                    ? Set.<Bytes>of()
                    : step instanceof Step.Command command && command.is(CommandFlag.READ_ONLY) && !command.mayBlock()
                            ? named
                            : keys)
            .stream().map(key -> Bytes.list("TYPE", key)).toList();

    /**
     * The queries for each step. There are none while a transaction is open, since they might join it. A script that
     * lets keys expire has connections of its own, and there deadlines are still asked for.
     */
    public static List<List<List<Bytes>>> of(Script script, Style style) {
        return of(script, style, false);
    }

    /**
     * The same, but a key that a command does not name is dumped only before the next step that could change it. Harm
     * to such a key still shows, though perhaps some steps after the one to blame. A long script has few dumps
     * already, and one in which a timer or another client can act needs them all, so those defer none.
     */
    public static List<List<List<Bytes>>> deferred(Script script, Style style) {
        return of(script, style, !areCut(script) && !script.needsOwnConnections() && script.waitMillis() == 0);
    }

    private static List<List<List<Bytes>>> of(Script script, Style style, boolean defers) {
        Set<Integer> databases = script.databases();
        List<Step> steps = script.steps();
        List<List<List<Bytes>>> dumps = new ArrayList<>(steps.size());
        TransactionTracker transactions = new TransactionTracker();
        Set<Bytes> named = new LinkedHashSet<>();
        Set<Bytes> made = new LinkedHashSet<>();
        boolean deadlines = style == XINFO_FULL && script.setsDeadlines();
        boolean expires = deadlines && script.letsKeysExpire();
        boolean sparse = style == XINFO_FULL
                && areCut(script)
                && !expires
                && script.commands()
                        .flatMapToLong(command -> command.times(TimeRole.MIN_IDLE))
                        .noneMatch(idle -> idle > 0 && idle < LEAST_DISTANT_THRESHOLD);

        for (Step step : steps) {
            transactions.follow(step);
            List<Bytes> ofStep = step.keys();
            named.addAll(ofStep);
            if (step instanceof Step.Command command && command.is(CommandFlag.MAKES_KEY)) {
                made.addAll(ofStep);
            }
            if (transactions.isOpen(step instanceof Step.Command command ? command.client() : 0)) {
                dumps.add(expires ? inEach(databases, deadlines(made)) : List.of());
                continue;
            }
            boolean last = dumps.size() == steps.size() - 1;
            boolean mayChangeAny = step instanceof Step.Reload
                    || step instanceof Step.Takeover
                    || (step instanceof Step.Wait && !areCut(script));
            Set<Bytes> keys;
            if (last || mayChangeAny) {
                keys = union(made, named);
            } else if (made.size() > FEW_KEYS) {
                keys = named;
            } else if (defers && isKeyed(step) && isKeyed(steps.get(dumps.size() + 1))) {
                keys = union(named, steps.get(dumps.size() + 1).keys());
            } else {
                keys = union(made, named);
            }
            if (sparse && !last && step instanceof Step.Command command && dumps.size() % STEPS_BETWEEN_DUMPS != 0) {
                dumps.add(
                        command.is(CommandFlag.READ_ONLY)
                                ? List.of()
                                : inEach(
                                        databases,
                                        named.stream()
                                                .map(key -> List.of(XINFO, GROUPS, key))
                                                .toList()));
            } else {
                List<List<Bytes>> queries = style.of(step, keys, named, last || !areCut(script));
                dumps.add(inEach(
                        databases,
                        deadlines
                                ? Stream.concat(queries.stream(), deadlines(keys).stream())
                                        .toList()
                                : queries));
            }
            if (!transactions.anyOpen()) {
                named.clear();
            }
        }
        return dumps;
    }

    /** The commands for each database in turn, for a connection that has selected the first, and ends with it. */
    public static List<List<Bytes>> inEach(Set<Integer> databases, List<List<Bytes>> commands) {
        if (databases.size() == 1) {
            return commands;
        }
        List<List<Bytes>> all = new ArrayList<>();
        for (int database : databases) {
            all.add(Bytes.list("SELECT", database));
            all.addAll(commands);
        }
        all.add(Bytes.list("SELECT", 0));
        return all;
    }

    public static boolean areCut(Script script) {
        return script.steps().size() > LONG_SCRIPT;
    }

    /** Whether it is so long, or has so many keys, that a difference may show at a later step than has made it. */
    public static boolean mayShowLate(Script script) {
        return areCut(script) || script.keys().size() > FEW_KEYS;
    }

    /** Queries for everything in these keys. */
    public static List<List<Bytes>> whole(Collection<Bytes> keys) {
        return keys.stream().map(key -> full(key, ALL)).toList();
    }

    /** The same, with their deadlines if the script sets any. */
    public static List<List<Bytes>> whole(Script script, Collection<Bytes> keys) {
        return script.setsDeadlines()
                ? Stream.concat(whole(keys).stream(), deadlines(keys).stream()).toList()
                : whole(keys);
    }

    /** These queries, and then those for everything in the script's keys. */
    public static List<List<Bytes>> withEveryKey(Script script, List<List<Bytes>> queries) {
        return Stream.concat(queries.stream(), inEach(script.databases(), whole(script, script.keys())).stream())
                .toList();
    }

    /** Whether it is XINFO STREAM. */
    public static boolean isOfStream(List<Bytes> query) {
        return query.size() > 2 && query.get(1).is("STREAM");
    }

    private static List<List<Bytes>> deadlines(Collection<Bytes> keys) {
        return keys.stream().map(key -> Bytes.list("PEXPIRETIME", key)).toList();
    }

    private static boolean isKeyed(Step step) {
        return step instanceof Step.Command && !step.keys().isEmpty();
    }

    private static Set<Bytes> union(Set<Bytes> first, Collection<Bytes> second) {
        if (first.containsAll(second)) {
            return first;
        }
        Set<Bytes> both = new LinkedHashSet<>(first);
        both.addAll(second);
        return both;
    }

    private static List<List<Bytes>> thorough(Step step, Set<Bytes> keys, Set<Bytes> named) {
        List<List<Bytes>> queries = new ArrayList<>();
        for (Bytes key : keys) {
            queries.add(full(key, ALL));
        }
        List<Bytes> groups = step instanceof Step.Command command ? command.words(Role.GROUP) : List.of();
        for (Bytes key : named) {
            queries.add(List.of(XINFO, GROUPS, key));
            groups.forEach(group -> queries.add(List.of(XINFO, CONSUMERS, key, group)));
        }
        return queries;
    }

    private static List<Bytes> full(Bytes key, Bytes count) {
        return List.of(XINFO, STREAM, key, FULL, COUNT, count);
    }
}
