package dev.xcheck.generate.values;

import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.builder.SwarmFeature;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.state.NodeLimits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The fields and values of an entry. */
public final class EntryFields {
    private static final List<Bytes> ODD = Quoting.split(Bytes.of("""
        "" -0 007 +1 " 1" 1.5 "\\x00" "a\\r\\nb" "\\xff"
        9223372036854775807 9223372036854775808 -9223372036854775808 -9223372036854775809
        """));

    /** Lengths that fill much of a node of the default size, or outgrow it. */
    private static final List<Integer> LARGE = List.of(1_000, 2_000, 4_000, 4_096, 9_000);

    private static final int MANY_FIELDS = 200;
    private static final int CHEAP_LENGTH = 400;

    private EntryFields() {}

    public static List<Bytes> entry(ScriptBuilder builder) {
        List<Bytes> entry = new ArrayList<>();
        for (Bytes name : names(builder)) {
            entry.add(name);
            entry.add(value(builder));
        }
        if (builder.rng().shows(SwarmFeature.FILLING_VALUE)) {
            fillNode(builder, entry);
        }
        return entry;
    }

    /** The script's template; or a part of it, more than it, or the same names in another order. */
    private static List<Bytes> names(ScriptBuilder builder) {
        Rng rng = builder.rng();
        List<Bytes> template = builder.names().template();
        if (!rng.shows(SwarmFeature.OTHER_FIELDS)) {
            return template;
        } else if (rng.shows(SwarmFeature.LARGE_VALUE)) {
            return Collections.nCopies(rng.between(4, MANY_FIELDS), template.get(0));
        }
        List<Bytes> names = new ArrayList<>(template);
        int at = rng.below(names.size());
        switch (rng.below(5)) {
            case 0 -> names.add(rng.pick(template));
            case 1 -> names.set(at, new Bytes(names.get(at).chars() + "f"));
            case 2 -> names.set(at, rng.percent(50) ? edge(rng) : new Bytes("F"));
            case 3 -> Collections.reverse(names);
            default -> names.subList(at + 1, names.size()).clear();
        }
        return names;
    }

    /** Plain values differ from step to step, so that a reply with the wrong entry's values shows. */
    private static Bytes value(ScriptBuilder builder) {
        Rng rng = builder.rng();
        if (rng.shows(SwarmFeature.LARGE_VALUE)) {
            return text(rng.pick(LARGE));
        }
        return rng.shows(SwarmFeature.EDGE_VALUE) ? edge(rng) : new Bytes("v" + builder.size());
    }

    private static Bytes edge(Rng rng) {
        return switch (rng.below(4)) {
            case 0, 1 -> Bytes.of(SizeBoundaries.integer(rng));
            case 2 -> SizeBoundaries.shortString(rng);
            default -> rng.pick(ODD);
        };
    }

    /** Sizes the last value so that the entry just fits in the last node, or just does not. */
    private static void fillNode(ScriptBuilder builder, List<Bytes> entry) {
        int index = entry.size() - 1;
        long others = entry.subList(0, index).stream().mapToLong(Bytes::length).sum();
        long length = SizeBoundaries.room(builder) - others - builder.rng().below(2);
        if (length >= 0
                && length
                        <= (builder.rng().has(SwarmFeature.LARGE_VALUE)
                                ? NodeLimits.DEFAULT.maxBytes()
                                : CHEAP_LENGTH)) {
            entry.set(index, text((int) length));
        }
    }

    public static Bytes text(int length) {
        return new Bytes("z".repeat(length));
    }
}
