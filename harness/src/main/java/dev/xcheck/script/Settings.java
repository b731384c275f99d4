package dev.xcheck.script;

import dev.xcheck.model.state.NodeLimits;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * What a script asks of the server besides its steps.
 *
 * @param config the parameters that differ from {@link #DEFAULT_CONFIG} when the script starts, by name
 * @param finalChecks the copies to compare with the original after the last step, out of {@link #FINAL_CHECKS}
 */
public record Settings(Map<String, String> config, Set<RoundTrip> finalChecks) {
    public static final String NODE_ENTRIES = "stream-node-max-entries";
    public static final String NODE_BYTES = "stream-node-max-bytes";
    public static final String RDB_PREAMBLE = "aof-use-rdb-preamble";
    public static final String DEFRAG = "activedefrag";

    /** Where a script does not turn these on, a server keeps its own value: Valkey frees lazily by default. */
    public static final List<String> LAZY_FREEING =
            List.of("lazyfree-lazy-user-del", "lazyfree-lazy-server-del", "lazyfree-lazy-expire");

    /** The only parameters that a script may set, at its start or in a step, with Redis's defaults. */
    public static final Map<String, String> DEFAULT_CONFIG = Collections.unmodifiableMap(new TreeMap<>(Map.ofEntries(
            Map.entry(NODE_ENTRIES, "100"),
            Map.entry(NODE_BYTES, "4096"),
            Map.entry(RDB_PREAMBLE, "yes"),
            Map.entry(LAZY_FREEING.get(0), "no"),
            Map.entry(LAZY_FREEING.get(1), "no"),
            Map.entry(LAZY_FREEING.get(2), "no"),
            Map.entry(DEFRAG, "no"),
            Map.entry("active-defrag-ignore-bytes", "104857600"),
            Map.entry("active-defrag-threshold-lower", "10"),
            Map.entry("active-defrag-cycle-min", "1"),
            Map.entry("active-defrag-cycle-max", "25"))));

    private static final Pattern NUMBER = Pattern.compile("0|[1-9]\\d{0,17}");
    private static final Pattern SWITCH = Pattern.compile("yes|no");

    /** The final checks that one script can have together on a server that is no node of a cluster. */
    public static final Set<RoundTrip> STANDALONE_CHECKS =
            ordered(Set.of(RoundTrip.REPLICA, RoundTrip.AOF, RoundTrip.REWRITE));

    public static final Set<RoundTrip> FINAL_CHECKS = ordered(
            Set.of(RoundTrip.REPLICA, RoundTrip.AOF, RoundTrip.REWRITE, RoundTrip.MIGRATE, RoundTrip.ATOMIC_MIGRATE));
    public static final Settings DEFAULT = new Settings(Map.of(), Set.of());

    public Settings {
        config.forEach(Settings::validate);
        Map<String, String> changed = new TreeMap<>(config);
        changed.entrySet().removeAll(DEFAULT_CONFIG.entrySet());
        config = Collections.unmodifiableMap(changed);
        finalChecks = ordered(finalChecks);
    }

    /** Throws {@link IllegalArgumentException}, with the reason, unless a script may set this. */
    static void validate(String name, String value) {
        String usual = DEFAULT_CONFIG.get(name);
        if (usual == null) {
            throw new IllegalArgumentException(
                    "a script cannot set '" + name + "', only " + String.join(", ", DEFAULT_CONFIG.keySet()));
        }
        boolean numeric = Character.isDigit(usual.charAt(0));
        if (!(numeric ? NUMBER : SWITCH).matcher(value).matches()) {
            throw new IllegalArgumentException(
                    name + " takes " + (numeric ? "a plain number" : "yes or no") + ", not '" + value + "'");
        }
    }

    private static Set<RoundTrip> ordered(Set<RoundTrip> roundTrips) {
        Set<RoundTrip> sorted = EnumSet.noneOf(RoundTrip.class);
        sorted.addAll(roundTrips);
        return Collections.unmodifiableSet(sorted);
    }

    /** The two parameters that give these limits. */
    public static Map<String, String> of(NodeLimits limits) {
        return Map.of(NODE_ENTRIES, Long.toString(limits.maxEntries()), NODE_BYTES, Long.toString(limits.maxBytes()));
    }

    public Settings with(String name, String value) {
        Map<String, String> changed = new TreeMap<>(config);
        changed.put(name, value);
        return new Settings(changed, finalChecks);
    }

    public Settings without(String name) {
        Map<String, String> changed = new TreeMap<>(config);
        changed.remove(name);
        return new Settings(changed, finalChecks);
    }

    public Settings withFinalChecks(Set<RoundTrip> changed) {
        return new Settings(config, changed);
    }
}
