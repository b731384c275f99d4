package dev.xcheck.script;

import dev.xcheck.model.reply.Bytes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Decides which read-only commands show the state after each step of a script. */
public final class StateQueries {
    /** With so few keys all are dumped every time, so a step that harms a key it does not name gets the blame. */
    private static final int FEW_KEYS = 8;

    /** Past this, whole dumps would cost the square of a script's length; its lists are cut until the last step. */
    public static final int LONG_SCRIPT = 2_000;

    private static final Set<String> MAKE_KEYS = Set.of("XADD", "XGROUP CREATE", "SET", "RENAME", "COPY");

    private static final Bytes XINFO = Bytes.of("XINFO");
    private static final Bytes STREAM = Bytes.of("STREAM");
    private static final Bytes GROUPS = Bytes.of("GROUPS");
    private static final Bytes CONSUMERS = Bytes.of("CONSUMERS");
    private static final Bytes FULL = Bytes.of("FULL");
    private static final Bytes COUNT = Bytes.of("COUNT");
    private static final Bytes ALL = Bytes.of(0);
    /**
     * Enough to show a step's own records on a small stream: where the clock runs on, nothing else tells their times.
     */
    private static final Bytes FIRST = Bytes.of(10);

    private StateQueries() {}

    /** The queries for each step. There are none while a transaction is open: they would join it. */
    public static List<List<List<Bytes>>> of(Script script, Fidelity fidelity) {
        List<Step> steps = script.steps();
        List<List<List<Bytes>>> dumps = new ArrayList<>(steps.size());
        TransactionTracker transactions = new TransactionTracker();
        Set<Bytes> named = new LinkedHashSet<>();
        Set<Bytes> made = new LinkedHashSet<>();
        PortableStateQueries portable = new PortableStateQueries();
        for (Step step : steps) {
            transactions.follow(step);
            List<Bytes> ofStep = CommandSpecs.keys(step);
            named.addAll(ofStep);
            if (step instanceof Step.Command command && MAKE_KEYS.contains(command.name())) {
                made.addAll(ofStep);
                portable.follow(command);
            }
            if (transactions.isOpen(step instanceof Step.Command command ? command.client() : 0)) {
                dumps.add(List.of());
                continue;
            }
            boolean last = dumps.size() == steps.size() - 1;
            boolean loads = step instanceof Step.Reload || step instanceof Step.Restart;
            Set<Bytes> keys = last || loads || made.size() <= FEW_KEYS ? union(made, named) : named;
            boolean whole = last || !areCut(script);
            if (fidelity == Fidelity.PORTABLE) {
                dumps.add(whole ? portable.of(keys) : List.of());
            } else {
                dumps.add(
                        whole
                                ? thorough(step, keys, named)
                                : keys.stream().map(key -> full(key, FIRST)).toList());
            }
            if (!transactions.anyOpen()) {
                named.clear();
            }
        }
        return dumps;
    }

    public static boolean areCut(Script script) {
        return script.steps().size() > LONG_SCRIPT;
    }

    /** Queries for everything in these keys. */
    public static List<List<Bytes>> whole(Collection<Bytes> keys) {
        return keys.stream().map(key -> full(key, ALL)).toList();
    }

    private static Set<Bytes> union(Set<Bytes> first, Set<Bytes> second) {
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
