package dev.xcheck.model.profile;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A rule of the model that no real server has been seen to follow, and that no documentation states. A server that
 * differs where one applies gets a notice, and no finding.
 */
public enum UnconfirmedRule {
    READ_LIMIT_ERRORS(Source.PORT, Reach.WHICH_ERROR, "the error for a bad MAXCOUNT or MAXSIZE, and its precedence"),
    READ_LIMIT_ORDER(
            Source.PORT, Reach.ANYTHING, "MAXCOUNT and MAXSIZE come in any order, and the last of each counts"),
    READ_SKIPS_STREAM(Source.PORT, Reach.CONSUMERS, "a stream past a read's limit does not see its consumer"),
    READ_COUNTS_PENDING(Source.PORT, Reach.ANYTHING, "history and claimed entries count against MAXCOUNT and MAXSIZE"),
    READ_COUNTS_FRAMING(Source.PORT, Reach.ANYTHING, "MAXSIZE counts framing, and is tested before each entry"),
    DELETE_ERRORS(Source.UNRELEASED, Reach.WHICH_ERROR, "the errors of Valkey's XDELEX and XACKDEL"),
    DELETE_ORDER(Source.UNRELEASED, Reach.ANYTHING, "Valkey's XDELEX and XACKDEL take nothing after their IDs"),
    ACKED_ABSENT(Source.UNRELEASED, Reach.ANYTHING, "under Valkey's ACKED, no position protects an absent entry"),
    ACKED_OWN_GROUP(Source.UNRELEASED, Reach.ANYTHING, "Valkey's XACKDEL ignores the position of its own group"),
    DELETE_EVENTS(Source.UNRELEASED, Reach.EVENTS, "Valkey's XDELEX and XACKDEL send the notification xdel"),
    GROUP_WATCH(Source.UNRELEASED, Reach.ABORT, "which commands on groups trip WATCH, beyond those that must"),
    GROUP_WATCH_FIX(
            Source.UNRELEASED,
            Quirk.GROUP_CHANGES_UNSIGNALLED,
            Reach.ABORT,
            "each change to a group or a marker invalidates its key"),
    SETID_BELOW_TOMBSTONE(Source.GUESS, Reach.REFUSAL, "XSETID may go below a deleted entry that its node still holds"),
    ADD_BELOW_TOMBSTONE(Source.GUESS, Reach.NODES, "an entry below a deleted one joins that one's node"),
    ENTRIESREAD_FIX(Quirk.ENTRIESREAD_TOO_BIG, Reach.COUNTERS, "an ENTRIESREAD above entries-added is capped"),
    TRIMMED_LAG_FIX(Quirk.LAG_AFTER_TRIM, Reach.COUNTERS, "the lag of a group before the first entry is the length"),
    WRAP_FIX(Quirk.ENTRIES_ADDED_WRAPS, Reach.COUNTERS, "entries-added stays at 2^63 - 1"),
    LASTID_FIX(Quirk.LASTID_STALE_LAG, Reach.COUNTERS, "XCLAIM LASTID makes entries-read unknown"),
    OVERREAD_FIX(Quirk.OVERREAD_NEGATIVE_LAG, Reach.COUNTERS, "a read stops counting at entries-added"),
    SETID_COUNT_FIX(Quirk.SETID_NEGATIVE_LAG, Reach.COUNTERS, "XSETID ENTRIESADDED caps each entries-read"),
    SETID_BACK_FIX(Quirk.SETID_BACK_STALE_LAG, Reach.COUNTERS, "XSETID below a group makes its entries-read unknown"),
    IDLE_CLAIMER_FIX(Quirk.IDLE_CLAIMER_UNSENT, Reach.CONSUMERS, "a fruitless claim creates its consumer");

    /** Where a rule comes from. */
    public enum Source {
        /** A third party's port of a release. */
        PORT,
        /** Upstream's source, before its release. */
        UNRELEASED,
        /** One of several forms that a fix could take. Releases that have been run are known not to differ. */
        GUESS
    }

    /** What can differ in a step if a rule is wrong. */
    public enum Reach {
        /** The words of an error. */
        WHICH_ERROR,
        /** The server refuses the command. */
        REFUSAL,
        /** {@code entries-added}, {@code entries-read} and {@code lag}; or the server refuses the command. */
        COUNTERS,
        /** Which consumers there are, and when they were seen. */
        CONSUMERS,
        /** The number of nodes. */
        NODES,
        /** Keyspace notifications. */
        EVENTS,
        /** Whether EXEC runs, and all that follows from that. */
        ABORT,
        ANYTHING
    }

    private final Source source;
    private final @Nullable Quirk fixOf;
    private final Reach reach;
    private final String text;

    UnconfirmedRule(Source source, Reach reach, String text) {
        this(source, null, reach, text);
    }

    UnconfirmedRule(Quirk fixOf, Reach reach, String text) {
        this(Source.GUESS, fixOf, reach, text);
    }

    UnconfirmedRule(Source source, @Nullable Quirk fixOf, Reach reach, String text) {
        this.source = source;
        this.fixOf = fixOf;
        this.reach = reach;
        this.text = text;
    }

    public Source source() {
        return source;
    }

    /** The defect for whose fix this rule stands. */
    public Optional<Quirk> fixOf() {
        return Optional.ofNullable(fixOf);
    }

    public Reach reach() {
        return reach;
    }

    public String text() {
        return text;
    }
}
