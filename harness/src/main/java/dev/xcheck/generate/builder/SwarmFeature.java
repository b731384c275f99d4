package dev.xcheck.generate.builder;

/**
 * Swarm testing: something that only some scripts do. Leaving most features out of each script lets the rest interact
 * more often, and reaches states that one of them would undo.
 */
public enum SwarmFeature {
    MUTATED(35, 12),
    LETTER_CASE(8, 50),
    LAX_ID(6, 30),
    SHUFFLED_OPTIONS(35, 80),
    REPEATED_OPTION(12, 25),
    EDGE_NUMBER(30, 20),
    ODD_NAME(10, 90),
    SPARE_KEY(25, 10),
    MISSING_GROUP(25, 10),
    /** Each command runs under a WATCH of its key. */
    WATCHED(4, 100),

    FUTURE_IDS(25, 100),
    SAME_MILLISECOND(55, 80),
    ID_LEAP(30, 30),
    PARTIAL_ID(35, 40),
    STALE_ID(30, 10),
    LONG_LIST(20, 30),
    REPEATED_ID(35, 35),
    EXCLUSIVE_BOUND(60, 50),

    OTHER_FIELDS(35, 50),
    EDGE_VALUE(25, 80),
    LARGE_VALUE(3, 20),
    FILLING_VALUE(60, 30),
    LONG_STREAM(3, 100),
    /** Nodes are limited by their bytes alone, and entries meet the boundaries of their sizes. */
    GAUGED(5, 100),
    NOMKSTREAM(25, 30),
    TRIMMING_ADD(45, 35),
    /** Any XADD may be idempotent, not only those of the idempotence action. */
    IDEMPOTENT_ADD(15, 70),
    MINID(70, 80),
    APPROXIMATE(65, 80),
    LIMIT(60, 70),

    /** Entries are read by a group before they are trimmed or deleted. */
    READ_FIRST(50, 70),
    /** Every group reads, so that one entry is pending in several. */
    FAN_OUT(20, 90),
    /** Entries are deleted while they are pending. */
    DANGLING(40, 35),
    ENTRIESREAD(35, 70),
    READ_COUNT(75, 90),
    NOACK(35, 50),
    CLAIMING_READ(40, 70),
    /** Records are released before other commands meet them. */
    OWNERLESS(30, 50),
    SEVERAL_STREAMS(30, 50),
    MIN_IDLE(55, 70),
    AGEING(60, 80),
    RETRYCOUNT(45, 50),
    FORCE(50, 60),
    JUSTID(55, 60),
    LASTID(35, 60),

    /** Short waits let the clock advance. Without them, a time that was not refreshed would look right. */
    PAUSE(2, 100);

    private final int share;
    private final int rate;

    /**
     * @param share the percentage of scripts that have the feature
     * @param rate the highest percentage of opportunities at which such a script applies it
     */
    SwarmFeature(int share, int rate) {
        this.share = share;
        this.rate = rate;
    }

    int drawRate(Rng rng) {
        return rng.percent(share) ? rng.between(rate / 3, rate) : 0;
    }
}
