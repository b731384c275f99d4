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
    IDLE_READER_UNSENT(
            Kind.REPLICATION_DEFECT,
            "A fruitless read creates its consumer on the primary only",
            "redis >=7.2.0 <8.8.0, valkey >=7.2.0",
            "redis/redis#14963",
            """
            XGROUP CREATE s g 0 MKSTREAM
            XREADGROUP GROUP g c STREAMS s >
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
