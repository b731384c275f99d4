package dev.xcheck.check;

import dev.xcheck.text.TextFormat;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a wrong value in each field of XINFO means for the rest of a script. */
public final class InfoFields {
    /** Stands for a whole reply. */
    public static final String REPLY = "reply";

    /** Stands for the type of a frame, and the order of a map's fields. */
    public static final String FORM = "form";

    /** Stands for the order of a list of groups or consumers. */
    public static final String ORDER = "order";

    /** Stands for whether the connection stays open. */
    public static final String CONNECTION = "connection";

    /** Stands for a key's deadline. */
    public static final String EXPIRY = "expiry";

    private static final Set<String> DATA = Set.copyOf(
            TextFormat.words(
                    REPLY + " " + EXPIRY
                            + " length entries first-entry last-entry last-generated-id groups consumers name last-delivered-id pel-count pending pending-owner"));

    /** Counters that affect no data, each with the counters that are derived from it. */
    private static final Map<String, Set<String>> HARMLESS = Map.ofEntries(
            counter("lag"),
            counter("entries-read", "lag"),
            counter("entries-added", "entries-read", "lag"),
            counter("recorded-first-entry-id", "entries-read", "lag"),
            counter("radix-tree-nodes"),
            counter("seen-time", "idle"),
            counter("active-time", "inactive"),
            counter("idle"),
            counter("inactive"));

    private InfoFields() {}

    private static Map.Entry<String, Set<String>> counter(String... withDependents) {
        return Map.entry(withDependents[0], Set.of(withDependents));
    }

    public static Severity severity(String field) {
        return DATA.contains(field) ? Severity.DATA : Severity.COUNTER;
    }

    /** The fields to stop comparing once this one is wrong; empty if the script cannot be checked any further. */
    public static Optional<Set<String>> spoiledBy(String field) {
        return Optional.ofNullable(HARMLESS.get(field));
    }

    /** How much a wrong value in the field matters. A missing field says nothing about the data. */
    public static Severity severity(Difference difference) {
        return difference.isOfShape() ? Severity.REPLY : severity(difference.field());
    }

    /** Whether a difference in it is about how a server answers, which no earlier step affects. */
    static boolean isOfManner(String field) {
        return field.equals(FORM) || field.equals(ORDER) || field.equals(CONNECTION);
    }

    /** Whether the field holds a reading of the clock, or the time since one. */
    static boolean isTime(String field) {
        return field.endsWith("-time") || field.equals("idle") || field.equals("inactive");
    }

    /** Most severe first. Times come last among equals, since a wrong one shows only in some runs. */
    public static List<LocatedDifference> worstFirst(List<LocatedDifference> differences) {
        return differences.stream()
                .sorted(Comparator.comparing((LocatedDifference located) -> severity(located.difference()))
                        .thenComparing(located -> isTime(located.field())))
                .toList();
    }
}
