package dev.xcheck.model.profile;

import java.util.List;

/** Something that only some releases can do. */
public enum Feature implements Switch {
    DELETE_POLICIES(
            "XDELEX and XACKDEL, with KEEPREF, DELREF and ACKED",
            "redis >=8.2.0, valkey >=9.2.0",
            """
            XDELEX s IDS 1 1-0
            """,
            "XDELEX",
            "XACKDEL",
            "KEEPREF",
            "DELREF",
            "ACKED"),
    TRIM_POLICIES(
            "KEEPREF, DELREF and ACKED on XADD and XTRIM",
            "redis >=8.2.0",
            """
            XADD s KEEPREF 1-0 f v
            """,
            "XADD KEEPREF",
            "XADD DELREF",
            "XADD ACKED",
            "XTRIM KEEPREF",
            "XTRIM DELREF",
            "XTRIM ACKED"),
    READ_CLAIM("Reads that claim, with XREADGROUP CLAIM", "redis >=8.4.0", """
            XADD s 1-0 f v
            XGROUP CREATE s g 0
            XREADGROUP GROUP g c STREAMS s >
            XREADGROUP GROUP g d CLAIM 0 STREAMS s >
            XGROUP DELCONSUMER s g d
            """, "CLAIM"),
    IDMP(
            "Idempotent producers, with XADD IDMP, XADD IDMPAUTO and XCFGSET",
            "redis >=8.6.0",
            """
            XADD s IDMPAUTO p * f v
            EXISTS s
            """,
            "IDMP",
            "IDMPAUTO",
            "XCFGSET"),
    IDMP_RECORD("Idempotent IDs given afterwards, with XIDMPRECORD", "redis >=8.6.2", """
            XADD s 35184372088832-0 f v
            XIDMPRECORD s p i 35184372088832-0
            XADD s IDMP p i * f v
            XDEL s 35184372088832-1
            """, "XIDMPRECORD"),
    XNACK("Released pending records, with XNACK", "redis >=8.8.0", """
            XADD s 1-0 f v
            XGROUP CREATE s g 0
            XNACK s g FAIL IDS 1 1-0 FORCE
            XACK s g 1-0
            """, "XNACK"),
    READ_LIMITS("Limits on a whole read, with MAXCOUNT and MAXSIZE", "redis >=8.10.0", """
            XADD s 1-0 f v
            XADD s 2-0 f v
            XREAD MAXCOUNT 1 MAXSIZE 100000 STREAMS s 0
            """, "MAXCOUNT", "MAXSIZE");

    private final String title;
    private final String releases;
    private final String probe;

    @SuppressWarnings("ImmutableEnumChecker") // The list cannot be changed.
    private final List<String> words;

    Feature(String title, String releases, String probe, String... words) {
        this.title = title;
        this.releases = releases;
        this.probe = probe;
        this.words = List.of(words);
    }

    /** The commands and keywords that come with it. A keyword that others have too follows its command's name. */
    public List<String> words() {
        return words;
    }

    /** Whether it brings a command, and no release of the product is known to have it. */
    public boolean isForeignTo(String product) {
        return words.stream().anyMatch(word -> word.matches("X\\w+"))
                && releases().ranges().stream()
                        .noneMatch(range -> range.product().equals(product));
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
