package dev.xcheck.model.profile;

/** Something that only some releases can do. */
public enum Feature implements Switch {
    DELETE_POLICIES("XDELEX, XACKDEL and the options KEEPREF, DELREF and ACKED", "redis >=8.2.0", """
            XDELEX s IDS 1 1-0
            """),
    IDMP("Idempotent producers, and their fields in XINFO STREAM", "redis >=8.6.0", """
            XADD s 1-0 f v
            XINFO STREAM s
            """),
    XNACK("Released pending records, and their count in XINFO STREAM FULL", "redis >=8.8.0", """
            XGROUP CREATE s g 0 MKSTREAM
            XINFO STREAM s FULL
            """),
    /** The mended behaviour of redis/redis#15488. No release that xcheck has been run against has it. */
    SETID_CAPS_ENTRIES_READ("XSETID lowers a group's entries-read along with entries-added", "", """
            XADD s 1-0 f v
            XGROUP CREATE s g $ ENTRIESREAD 1
            XDEL s 1-0
            XSETID s 1-0 ENTRIESADDED 0
            XINFO GROUPS s
            """);

    private final String title;
    private final String releases;
    private final String probe;

    Feature(String title, String releases, String probe) {
        this.title = title;
        this.releases = releases;
        this.probe = probe;
    }

    @Override
    public String title() {
        return title;
    }

    @Override
    public Releases releases() {
        return releases.isEmpty() ? Releases.NONE : Releases.parse(releases);
    }

    @Override
    public String probe() {
        return probe;
    }
}
