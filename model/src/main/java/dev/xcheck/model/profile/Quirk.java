package dev.xcheck.model.profile;

import java.util.Optional;

/** A released defect, or a harmless variation, that the model can imitate so that checking goes on past it. */
public enum Quirk implements Switch {
    APPROX_ACKED_NOOP(
            Kind.DEFECT,
            "A ~ trim with DELREF or ACKED removes nothing",
            "redis >=8.2.0 <8.2.7, redis >=8.4.0 <8.4.4",
            "redis/redis#14623",
            """
            XADD s 1-0 f v
            XTRIM s MAXLEN ~ 0 ACKED
            """),
    ACKED_AFTER_DESTROY(
            Kind.DEFECT,
            "A destroyed group goes on protecting entries from ACKED",
            "redis >=8.2.0 <8.2.7, redis >=8.4.0 <8.4.4",
            "redis/redis#14552",
            """
            XADD s 1-0 f v
            XGROUP CREATE s g $
            XGROUP CREATE s h 0
            XDELEX s ACKED IDS 1 1-0
            XGROUP DESTROY s h
            XDELEX s ACKED IDS 1 1-0
            """),
    DELIVERY_COUNT_WRAPS(
            Kind.VARIATION, "A delivery count raised past 2^63 - 1 turns negative", "redis <8.8.0, valkey", "", """
            XADD s 1-0 f v
            XGROUP CREATE s g 0
            XCLAIM s g c 0 1-0 FORCE RETRYCOUNT 9223372036854775807
            MULTI
            XCLAIM s g c 0 1-0
            XPENDING s g - + 1
            EXEC
            """),
    WIDE_BACK_LENGTH(
            Kind.VARIATION,
            "A string of exactly 16378 or 2097146 bytes takes up one byte more in its node",
            "redis <8.8.0, valkey <9.1.0",
            "",
            """
            CONFIG SET stream-node-max-bytes 16414
            XADD s 1-0 f %s
            XADD s 2-0 f v
            XTRIM s MAXLEN ~ 1
            """.formatted("x".repeat(16378))),
    HISTORY_CANCELS_CLAIM(
            Kind.DEFECT,
            "XREADGROUP ignores CLAIM for every stream that follows one whose history it reads",
            "redis >=8.4.0",
            "",
            """
            XADD s 1-0 f v
            XGROUP CREATE s g 0
            XREADGROUP GROUP g c STREAMS s >
            XREADGROUP GROUP g d CLAIM 0 STREAMS s s 0 >
            XREADGROUP GROUP g c STREAMS s 0
            """),
    COPY_SORTS_TIES(
            Kind.VARIATION,
            "In a COPY, records with one delivery time are claimed in order of ID",
            "redis >=8.4.0 <8.8.0",
            "",
            """
            XADD s 1-0 f v
            XADD s 2-0 f v
            XGROUP CREATE s g $
            XCLAIM s g c 0 2-0 1-0 TIME 1 FORCE
            COPY s t
            XREADGROUP GROUP g d CLAIM 0 COUNT 1 STREAMS t >
            XREADGROUP GROUP g c STREAMS t 0
            """),
    TERSE_UNKNOWN_COMMAND(
            Kind.VARIATION,
            "The error for an unknown command without arguments ends at its name",
            "redis >=8.6.0",
            "",
            """
            XNACK
            """),
    NO_ACTIVE_TIME(Kind.VARIATION, "XINFO does not tell when a consumer was last active", "redis <7.2.0", "", """
            XGROUP CREATE s g 0 MKSTREAM
            MULTI
            XGROUP CREATECONSUMER s g c
            XINFO CONSUMERS s g
            EXEC
            """),

    IDLE_CONSUMER_UNSEEN(
            Kind.VARIATION,
            "A read of new entries or a claim creates and sees its consumer only if it gets an entry",
            "redis <7.2.0",
            "",
            """
            XGROUP CREATE s g 0 MKSTREAM
            XREADGROUP GROUP g c STREAMS s >
            XGROUP CREATECONSUMER s g c
            """),

    WAKE_SERVES_ONE_KEY(
            Kind.VARIATION,
            "A blocked reader is served from the key that woke it, and does not run its command again",
            "redis <7.2.0",
            "",
            """
            @1 XREAD BLOCK 0 STREAMS s 0
            XADD s MAXLEN 0 1-0 f v
            CLIENT UNBLOCK 1
            """),

    UNBALANCED_NAMES_XREAD(
            Kind.VARIATION,
            "Both read commands name XREAD in their error for an unbalanced list",
            "redis <7.2.0",
            "",
            """
            XREADGROUP GROUP g c STREAMS s t >
            """),

    UNBALANCED_OMITS_PLUS(
            Kind.VARIATION,
            "XREAD's error for an unbalanced list does not mention +",
            "redis >=7.2.0 <8.0.0, valkey",
            "",
            """
            XREAD STREAMS s t 0
            """),

    FULL_SEQUENCE_TOO_LARGE(
            Kind.VARIATION,
            "XADD ms-* says that the elements are too large when the sequence is full",
            "redis <7.2.0",
            "",
            """
            XADD s 1-18446744073709551615 f v
            XADD s 1-* f v
            """),

    HELP_SAYS_PRINTS(Kind.VARIATION, "The last line of a HELP page starts with Prints", "redis <7.2.0", "", """
            XINFO HELP
            """),

    TIMEOUT_UNBOUNDED(
            Kind.VARIATION,
            "A BLOCK that would end past the last possible time waits for good, and is not refused",
            "redis <7.2.0",
            "",
            """
            XADD s 1-0 f v
            XREAD BLOCK 9223372036854775807 STREAMS s 0
            """),

    NESTING_ABORTS(Kind.VARIATION, "MULTI or WATCH inside a transaction aborts it", "valkey >=8.0.0", "", """
            MULTI
            MULTI
            EXEC
            """),

    UNBLOCK_IGNORES_SURPLUS(
            Kind.VARIATION,
            "CLIENT UNBLOCK with too many words ignores its reason, and is not refused",
            "valkey >=9.0.0",
            "",
            """
            CLIENT UNBLOCK 0 ERROR now
            """),

    SETID_BELOW_DELETED(
            Kind.DEFECT,
            "XSETID can put the last ID below a deleted entry, whose ID is then given out again",
            "redis <7.2.0",
            "redis/redis#11444",
            """
            XADD s 2-0 f v
            XDEL s 2-0
            XSETID s 1-0
            """),

    NO_READ_LAST(
            Kind.VARIATION,
            "Reads take + for a bad ID, and not for the last entry",
            "redis <7.4.0, valkey <8.0.0",
            "",
            """
            XADD s 1-0 f v
            XREAD STREAMS s +
            """),

    PLUS_DELETED_TAIL(
            Kind.DEFECT,
            "XREAD + finds nothing once the newest entry is deleted",
            "redis >=7.4.0 <7.4.7, valkey >=8.0.0",
            "redis/redis#13632",
            """
            XADD s 1-0 f v
            XADD s 2-0 f v
            XDEL s 2-0
            XREAD STREAMS s +
            """),

    PLUS_REFUSES_UNUSED(
            Kind.DEFECT,
            "XREAD + gives an error for a stream whose last ID is 0-0",
            "redis >=7.4.0 <7.4.7, valkey >=8.0.0 <9.0.3",
            "valkey-io/valkey#2728",
            """
            XGROUP CREATE s g 0 MKSTREAM
            XREAD STREAMS s +
            """),

    ENTRIESREAD_TOO_BIG(
            Kind.COUNTER_DEFECT,
            "An ENTRIESREAD above entries-added is kept, and lag turns negative",
            "redis <8.2.3, valkey, kvrocks",
            "redis/redis#14257",
            """
            XADD s 1-0 f v
            XGROUP CREATE s g $ ENTRIESREAD 4
            XINFO GROUPS s
            """),

    LAG_AFTER_TRIM(
            Kind.COUNTER_DEFECT,
            "Lag counts unread entries that a trim has removed",
            "redis <7.2.7, redis >=7.4.0 <7.4.7, valkey",
            "redis/redis#13473",
            """
            XADD s 1-0 f v
            XADD s 2-0 f v
            XADD s 3-0 f v
            XGROUP CREATE s g 1-0 ENTRIESREAD 1
            XTRIM s MAXLEN 1
            XINFO GROUPS s
            """),

    READ_SKIPS_TRIMMED(
            Kind.COUNTER_DEFECT,
            "A read does not count the unread entries that a trim has removed, and lag stays too high",
            "redis <7.2.11, redis >=7.4.0 <7.4.7, valkey <8.1.1",
            "redis/redis#13957",
            """
            XADD s 1-0 f v
            XADD s 2-0 f v
            XADD s 3-0 f v
            XGROUP CREATE s g 1-0 ENTRIESREAD 1
            XTRIM s MAXLEN 1
            XREADGROUP GROUP g c STREAMS s >
            XINFO GROUPS s
            """),

    LAG_HEAD_DELETED(
            Kind.COUNTER_DEFECT,
            "Lag counts unread entries that were deleted",
            "redis <7.2.7, redis >=7.4.0 <7.4.7, valkey <8.1.1",
            "redis/redis#13337",
            """
            XADD s 1-0 f v
            XADD s 2-0 f v
            XADD s 3-0 f v
            XGROUP CREATE s g 1-0 ENTRIESREAD 1
            XDEL s 2-0
            XREADGROUP GROUP g c STREAMS s >
            XINFO GROUPS s
            """),

    ENTRIES_READ_UNSENT(
            Kind.REPLICATION_DEFECT,
            "A read advances entries-read on the primary only",
            "redis <7.4.0",
            "redis/redis#12898",
            """
            XADD s 1-0 f v
            XGROUP CREATE s g 0
            XREADGROUP GROUP g c STREAMS s >
            """),

    IDLE_READER_UNSENT(
            Kind.REPLICATION_DEFECT,
            "A fruitless read creates its consumer on the primary only",
            "redis <8.8.0, valkey",
            "redis/redis#14963",
            """
            XGROUP CREATE s g 0 MKSTREAM
            XREADGROUP GROUP g c STREAMS s 0
            """),
    IDLE_CLAIMER_UNSENT(
            Kind.REPLICATION_DEFECT,
            "A fruitless claim creates its consumer on the primary only",
            "redis >=7.2.0, valkey >=7.2.0",
            "redis/redis#6744",
            """
            XGROUP CREATE s g 0 MKSTREAM
            XCLAIM s g c 0 1-0
            """);

    private enum Kind {
        DEFECT,
        COUNTER_DEFECT,
        REPLICATION_DEFECT,
        VARIATION
    }

    private final Kind kind;
    private final String title;
    private final String releases;
    private final String upstream;
    private final String probe;

    Quirk(Kind kind, String title, String releases, String upstream, String probe) {
        this.kind = kind;
        this.title = title;
        this.releases = releases;
        this.upstream = upstream;
        this.probe = probe;
    }

    /** A defect is a finding wherever it is seen; a variation is only followed. */
    public boolean isDefect() {
        return kind != Kind.VARIATION;
    }

    /** Whether it can be the cause where this field is the worst that differs. Saves trying it on the model. */
    public boolean mayShowIn(String field) {
        return kind != Kind.COUNTER_DEFECT || field.equals("entries-read") || field.equals("lag");
    }

    /** Whether it shows only in a replica or a replayed AOF, which is then what its probe looks at. */
    public boolean isInReplication() {
        return kind == Kind.REPLICATION_DEFECT;
    }

    /** The public report, as {@code owner/repository#number}. */
    public Optional<String> upstream() {
        return upstream.isEmpty() ? Optional.empty() : Optional.of(upstream);
    }

    @Override
    public String title() {
        return title;
    }

    @Override
    public Releases releases() {
        return Releases.parse(releases);
    }

    @Override
    public String probe() {
        return probe;
    }
}
