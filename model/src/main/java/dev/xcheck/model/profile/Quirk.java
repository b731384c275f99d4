package dev.xcheck.model.profile;

import java.util.Optional;

/** A released defect, or a harmless variation, that the model can imitate so that checking goes on past it. */
public enum Quirk implements Switch {
    COMPACT_RADIX_TREE(Kind.VARIATION, "radix-tree-nodes does not count the keys", "redis >=8.10.0", "", """
            XADD s 1-0 f v
            XINFO STREAM s
            """),
    EMPTIED_NODE_KEPT(
            Kind.VARIATION,
            "A node that reaches past MINID stays, though the trim takes its last live entry",
            "redis <8.12.0, valkey",
            "",
            """
            XADD s 1-0 f v
            XADD s 2-0 f v
            XDEL s 2-0
            XTRIM s MINID 2-0
            XINFO STREAM s
            """),
    DELETE_ORDER_FIXED(
            Kind.VARIATION, "XDELEX and XACKDEL take their policy only before IDS", "valkey >=9.2.0", "", """
            XDELEX s IDS 1 1-0 KEEPREF
            """),
    ACKED_IGNORES_ABSENT(
            Kind.VARIATION,
            "Under ACKED, a group's position protects only an entry that exists",
            "valkey >=9.2.0",
            "",
            """
            XGROUP CREATE s g 0 MKSTREAM
            XDELEX s ACKED IDS 1 1-0
            """),
    ACKDEL_IGNORES_OWN_GROUP(
            Kind.VARIATION, "XACKDEL ACKED ignores the position of the group that it names", "valkey >=9.2.0", "", """
            XADD s 1-0 f v
            XGROUP CREATE s g 0
            XCLAIM s g c 0 1-0 FORCE
            XACKDEL s g ACKED IDS 1 1-0
            """),
    GROUP_CHANGES_UNSIGNALLED(
            Kind.INVALIDATION_DEFECT,
            "Changes to groups, last ID or IDMP state neither trip WATCH nor invalidate a tracked key",
            "redis >=7.0.0, valkey <9.0.7, valkey >=9.1.0 <9.1.3",
            "valkey-io/valkey#3429",
            """
            XADD s 1-0 f v
            WATCH s
            XGROUP CREATE s g 0
            MULTI
            EXEC
            """),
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
            "valkey >=8.1.0",
            "",
            """
            CLIENT UNBLOCK 0 ERROR now
            """),

    SCRIPTS_REFUSE_BLOCK(
            Kind.VARIATION,
            "A read with BLOCK is refused in a script, and does not answer at once",
            "redis <7.4.0, valkey <8.0.0",
            "",
            """
            EVAL "return redis.pcall(unpack(ARGV))" 1 s XREAD BLOCK 0 STREAMS s 0
            """),
    PAST_DEADLINE_EXPIRES(
            Kind.EVENT_VARIATION,
            "EXPIRE with a time in the past sends the notification expired, and not del",
            "valkey",
            "",
            """
            XADD s 1-0 f v
            EXPIRE s 0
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

    AUTOCLAIM_OVERRUNS_COUNT(
            Kind.DEFECT,
            "XAUTOCLAIM does not count deleted entries towards COUNT, and damages memory if they are more",
            "redis >=7.0.0 <7.0.4",
            "redis/redis#11002",
            """
            XADD s 1-0 f v
            XADD s 2-0 f v
            XGROUP CREATE s g 0
            XREADGROUP GROUP g c STREAMS s >
            XDEL s 1-0
            XAUTOCLAIM s g c 0 0 COUNT 1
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
            "redis <8.2.3, valkey",
            "redis/redis#14257",
            """
            XADD s 1-0 f v
            XGROUP CREATE s g $ ENTRIESREAD 4
            XINFO GROUPS s
            """),

    LAG_AFTER_TRIM(
            Kind.COUNTER_DEFECT,
            "Lag counts unread entries that a trim has removed",
            "redis <7.2.7, redis >=7.4.0 <7.4.2, valkey",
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
            "redis <7.2.7, redis >=7.4.0 <7.4.2, valkey <8.1.1",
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

    ENTRIES_ADDED_WRAPS(
            Kind.DEFECT,
            "entries-added turns negative past 2^63 - 1",
            "redis >=7.0.0 <8.10.0, valkey",
            "redis/redis#15308",
            """
            XADD s 1-0 f v
            XSETID s 1-0 ENTRIESADDED 9223372036854775807
            XADD s 2-0 f v
            XINFO STREAM s
            """),
    LASTID_STALE_LAG(
            Kind.COUNTER_DEFECT,
            "XCLAIM LASTID moves a group without its entries-read, and lag stays too high",
            "redis >=7.0.0, valkey",
            "redis/redis#10569",
            """
            XADD s 1-0 f v
            XADD s 2-0 f v
            XGROUP CREATE s g 1-0 ENTRIESREAD 1
            XCLAIM s g c 0 LASTID 2-0
            XGROUP DELCONSUMER s g c
            XINFO GROUPS s
            """),
    OVERREAD_NEGATIVE_LAG(
            Kind.COUNTER_DEFECT,
            "A read counts on from ENTRIESREAD past entries-added, and lag turns negative",
            "redis >=7.0.0, valkey",
            "",
            """
            XADD s 1-0 f v
            XADD s 2-0 f v
            XGROUP CREATE s g 1-0 ENTRIESREAD 2
            XREADGROUP GROUP g c STREAMS s >
            XINFO GROUPS s
            """),
    SETID_NEGATIVE_LAG(
            Kind.COUNTER_DEFECT,
            "XSETID can put entries-added below entries-read, and lag turns negative",
            "redis >=7.0.0 <8.12.0, valkey",
            "redis/redis#15488",
            """
            XADD s 1-0 f v
            XGROUP CREATE s g $ ENTRIESREAD 1
            XDEL s 1-0
            XSETID s 1-0 ENTRIESADDED 0
            XINFO GROUPS s
            """),
    SETID_BACK_STALE_LAG(
            Kind.COUNTER_DEFECT,
            "XSETID can put the last ID below a group, whose lag then counts entries that it will never get",
            "redis >=7.0.0, valkey",
            "",
            """
            XADD s 2-0 f v
            XGROUP CREATE s g $ ENTRIESREAD 1
            XTRIM s MAXLEN 0
            XSETID s 1-0
            XADD s 2-0 f v
            XINFO GROUPS s
            """),
    REFUSED_ADD_TRACKS_PRODUCER(
            Kind.DEFECT,
            "An idempotent XADD that is refused for want of IDs still counts its producer",
            "redis >=8.6.0",
            "",
            """
            XADD s 18446744073709551615-18446744073709551615 f v
            XADD s IDMPAUTO p * f v
            XINFO STREAM s
            """),
    COPY_DROPS_PRODUCERS(
            Kind.DEFECT,
            "COPY leaves a stream's idempotent IDs and their settings behind",
            "redis >=8.6.0 <8.6.2",
            "redis/redis#14897",
            """
            XADD s 35184372088832-0 f v
            XADD s IDMP p i * f v
            COPY s t
            XADD t IDMP p i * f v
            """),
    MOVED_IIDS_NEVER_EXPIRE(
            Kind.TIMER_DEFECT,
            "The idempotent IDs of a stream that is renamed or loaded never expire",
            "redis >=8.6.0 <8.6.2",
            "redis/redis#14897",
            ""),
    SWAPPED_IIDS_NEVER_EXPIRE(
            Kind.TIMER_DEFECT,
            "After SWAPDB, idempotent IDs never expire",
            "redis >=8.6.0 <8.6.2",
            "redis/redis#14895",
            ""),
    SWAP_UNSIGNALLED(
            Kind.TRACKING_DEFECT,
            "SWAPDB changes what a key holds, and tells no client that tracks it",
            "redis >=7.0.0, valkey",
            "",
            """
            XADD s 1-0 f v
            SWAPDB 0 1
            """),
    FUTURE_ID_DELAYS_EXPIRY(
            Kind.TIMER_DEFECT,
            "In a stream whose last ID lies in the future, idempotent IDs outlast IDMP-DURATION, and new entries are dropped as duplicates",
            "redis >=8.6.0",
            "redis/redis#15836",
            ""),
    TIMEOUT_STARTS_AGAIN(
            Kind.TIMER_DEFECT,
            "A blocked reader's timeout starts again when another reader takes the entry",
            "redis >=7.2.0 <7.2.5, valkey <8.0.0",
            "redis/redis#12998",
            ""),
    AGED_RECORD_WAKES_NOBODY(
            Kind.TIMER_DEFECT,
            "A reader that is blocked with CLAIM is not woken for a record that XCLAIM makes idle enough",
            "redis >=8.4.0",
            "",
            ""),
    ENTRIES_READ_UNSENT(
            Kind.REPLICATION_DEFECT,
            "A read advances entries-read on the primary only",
            "redis <7.4.0, valkey <8.0.0",
            "redis/redis#12898",
            """
            XADD s 1-0 f v
            XGROUP CREATE s g 0
            XREADGROUP GROUP g c STREAMS s >
            """),

    IDLE_READER_UNSENT(
            Kind.REPLICATION_DEFECT,
            "A fruitless read creates its consumer on the primary only",
            "redis <8.6.4, valkey",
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
            """),
    DELREF_DANGLING_UNSENT(
            Kind.REPLICATION_DEFECT,
            "XDELEX DELREF of a deleted entry removes its pending records on the primary only",
            "redis >=8.2.0 <8.12.0",
            "redis/redis#15569",
            """
            XADD s 1-0 f v
            XGROUP CREATE s g 0
            XREADGROUP GROUP g c STREAMS s >
            XDEL s 1-0
            XDELEX s DELREF IDS 1 1-0
            """),
    DUPLICATE_COUNT_UNSENT(
            Kind.REPLICATION_DEFECT,
            "A duplicate XADD is counted on the primary only",
            "redis >=8.6.0 <8.6.2",
            "redis/redis#14858",
            """
            XADD s IDMPAUTO p * f v
            XADD s IDMPAUTO p * f v
            """),
    EMPTIED_NODE_UNSENT(
            Kind.REPLICATION_DEFECT,
            "A trim that frees only an emptied node is not passed on",
            "redis >=7.0.0 <8.12.0, valkey",
            "",
            """
            XADD s 1-0 f v
            XADD s 2-0 f v
            XDEL s 2-0
            XTRIM s MINID 2-0
            XTRIM s MINID 3-0
            """),
    APPROX_MAXLEN_MISSENT(
            Kind.REPLICATION_DEFECT,
            "A MAXLEN ~ trim with ACKED is passed on as an exact trim that stops sooner",
            "redis >=8.2.7 <8.4.0, redis >=8.4.4",
            "",
            """
            CONFIG SET stream-node-max-entries 2
            XADD s 1-0 f v
            XADD s 2-0 f v
            XADD s 3-0 f v
            XGROUP CREATE s g 0
            XREADGROUP GROUP g c STREAMS s >
            XACK s g 3-0
            XTRIM s MAXLEN ~ 0 ACKED
            """),
    APPROX_MINID_MISSENT(
            Kind.REPLICATION_DEFECT,
            "A MINID ~ trim with DELREF or ACKED is passed on with a threshold that is too low",
            "redis >=8.2.7 <8.4.0, redis >=8.4.4",
            "",
            """
            XADD s 1-0 f v
            XADD s MINID ~ 2-0 DELREF 2-0 f v
            """),
    WRAPPED_COUNT_UNSENT(
            Kind.REPLICATION_DEFECT,
            "Once entries-added has turned negative, a group's progress is not passed on and a rewrite loses the group",
            "redis >=7.0.0 <8.10.0, valkey",
            "",
            """
            XGROUP CREATE s g 0 MKSTREAM
            XSETID s 1-0 ENTRIESADDED 9223372036854775806
            XADD s 2-0 f v
            XADD s 3-0 f v
            XREADGROUP GROUP g c NOACK STREAMS s >
            """),
    WRAPPED_ENTRIES_READ_UNSENT(
            Kind.REPLICATION_DEFECT,
            "Once a huge ENTRIESREAD has turned negative, a group's progress is not passed on",
            "redis >=7.0.0, valkey",
            "",
            """
            XADD s 1-0 f v
            XADD s 2-0 f v
            XSETID s 2-0 ENTRIESADDED 9223372036854775807
            XGROUP CREATE s g 1-0 ENTRIESREAD 9223372036854775807
            XREADGROUP GROUP g c NOACK STREAMS s >
            """),
    EXACT_TRIM_KEEPS_LIMIT(
            Kind.PROPAGATION_DEFECT,
            "A ~ trim with LIMIT is passed on as an exact trim with LIMIT, which no client may send",
            "redis >=7.0.0, valkey <9.2.0",
            "valkey-io/valkey#4063",
            """
            XADD s MAXLEN ~ 1 LIMIT 1 1-0 f v
            """),
    NAME_TAKEN_FOR_STREAMS(
            Kind.KEYS_DEFECT,
            "A group or a consumer named STREAMS makes clusters and ACLs check other keys than XREADGROUP reads",
            "redis <7.2.16, redis >=7.4.0 <7.4.11, redis >=8.0.0 <8.2.9, redis >=8.4.0 <8.4.6, redis >=8.6.0 <8.6.6, redis >=8.8.0 <8.8.2, valkey",
            "redis/redis#15478",
            """
            XGROUP CREATE s g 0 MKSTREAM
            XREADGROUP NOACK GROUP g STREAMS STREAMS s >
            """),
    EXPIRED_RETRY_LOST_IN_AOF(
            Kind.REPLICATION_DEFECT,
            "An entry whose idempotent ID had been used and had expired is taken for a duplicate, and lost, when the AOF is replayed",
            "redis >=8.6.0",
            "",
            ""),
    DUPLICATE_ADDED_IN_AOF(
            Kind.REPLICATION_DEFECT,
            "A duplicate XADD is added after all, when the AOF is replayed once its idempotent ID has expired",
            "redis >=8.8.0",
            "",
            ""),
    REWRITE_DROPS_DANGLING(
            Kind.REWRITE_DEFECT,
            "An AOF rewritten as commands loses the pending records of deleted entries",
            "redis >=7.0.0, valkey",
            "redis/redis#15729",
            """
            XADD s 1-0 f v
            XGROUP CREATE s g 0
            XREADGROUP GROUP g c STREAMS s >
            XDEL s 1-0
            """),
    MIGRATION_DROPS_DANGLING(
            Kind.MIGRATION_DEFECT,
            "Atomic slot migration loses the pending records of deleted entries",
            "redis >=8.4.0, valkey >=9.0.0",
            "",
            ""),
    SWEEP_MISSES_SLOT_STATS(
            Kind.MEMORY_DEFECT,
            "The memory of expired idempotent IDs stays in their slot's statistics",
            "redis >=8.6.0",
            "",
            ""),
    DELREF_MISSES_SLOT_STATS(
            Kind.MEMORY_DEFECT,
            "The memory that XDELEX DELREF frees for a deleted entry stays in its slot's statistics",
            "redis >=8.6.0",
            "",
            ""),
    REWRITE_DROPS_PRODUCERS(
            Kind.REWRITE_DEFECT,
            "An AOF rewritten as commands loses a stream's idempotent IDs and their settings",
            "redis >=8.6.0 <8.6.2",
            "redis/redis#14794",
            """
            XADD s IDMPAUTO p * f v
            """),
    REWRITE_LOSES_LAST_ID(
            Kind.REWRITE_DEFECT,
            "After XSETID has gone below a deleted entry, an AOF rewritten as commands loses the stream's last ID and counters",
            "redis >=7.0.0 <7.2.0",
            "",
            """
            XADD s 2-0 f v
            XDEL s 2-0
            XSETID s 1-0
            """),
    REWRITE_DROPS_WRAPPED_GROUP(
            Kind.REWRITE_DEFECT,
            "Once a huge ENTRIESREAD has turned negative, an AOF rewritten as commands loses the group",
            "redis >=7.0.0, valkey",
            "",
            """
            XADD s 1-0 f v
            XADD s 2-0 f v
            XSETID s 2-0 ENTRIESADDED 9223372036854775807
            XGROUP CREATE s g 1-0 ENTRIESREAD 9223372036854775807
            XREADGROUP GROUP g c NOACK STREAMS s >
            """);

    /** Where a quirk shows. */
    public enum Kind {
        /** In replies or in state. */
        DEFECT,
        /** In {@code entries-read} and {@code lag}. */
        COUNTER_DEFECT,
        /** In how late a timer acts. */
        TIMER_DEFECT,
        /** On a replica, and in a replayed AOF. */
        REPLICATION_DEFECT,
        /** In what a primary passes on, though a replica still ends with the right data. */
        PROPAGATION_DEFECT,
        /** In what COMMAND says of a command's keys. */
        KEYS_DEFECT,
        /** In who is told that a key has changed. */
        INVALIDATION_DEFECT,
        /** In which tracking clients are told, though WATCH is right. */
        TRACKING_DEFECT,
        /** In an AOF that was rewritten as commands. */
        REWRITE_DEFECT,
        /** In a slot that has migrated atomically. */
        MIGRATION_DEFECT,
        /** In what a server says of its memory. */
        MEMORY_DEFECT,
        /** In keyspace notifications, and it does no harm. */
        EVENT_VARIATION,
        /** In replies or in state, and it does no harm. */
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
        return kind != Kind.VARIATION && kind != Kind.EVENT_VARIATION;
    }

    public Kind kind() {
        return kind;
    }

    /** Whether it shows only in a copy of the data, which is then what its probe looks at. */
    public boolean isInCopies() {
        return kind == Kind.REPLICATION_DEFECT || kind == Kind.REWRITE_DEFECT;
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
    public ReleaseRanges releases() {
        return ReleaseRanges.parse(releases);
    }

    @Override
    public String probe() {
        return probe;
    }
}
