package dev.xcheck.model.profile;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A named way in which servers differ, and which the model can follow either way. */
public sealed interface Switch permits Feature, Quirk {
    /** Every switch, in the order of probing: a probe may rely on the switches before it. */
    static List<Switch> all() {
        return Stream.<Switch>concat(Stream.of(Feature.values()), Stream.of(Quirk.values()))
                .toList();
    }

    String name();

    /** The name in cases and reports, such as {@code approx-acked-noop}. */
    default String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** What a server with this switch does, in one line. */
    String title();

    /** The releases expected to have it. */
    ReleaseRanges releases();

    /**
     * Commands, one a line, whose last reply or whose copy depends on this switch and not on the clock. Empty for a
     * switch that takes seconds to show.
     */
    String probe();
}
