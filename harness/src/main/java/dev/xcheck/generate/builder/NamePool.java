package dev.xcheck.generate.builder;

import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import java.util.ArrayList;
import java.util.List;

/**
 * The few keys, groups, consumers and fields that one script uses, so that its commands meet.
 *
 * @param keys the keys that it works on
 * @param spareKey a key that is mostly missing, and that a stream can be renamed or copied to
 * @param template the field names of most entries
 * @param entries about how many entries it keeps in a stream
 * @param policies the policy words that it uses, where an empty list stands for the default
 */
public record NamePool(
        List<Bytes> keys,
        Bytes spareKey,
        List<Bytes> groups,
        List<Bytes> consumers,
        List<Bytes> producers,
        List<Bytes> iids,
        List<Bytes> template,
        int entries,
        WeightedChoice<List<String>> policies) {
    /** Empty, binary and long names, names that differ only in case or after a NUL, and names that look like syntax. */
    private static final List<Bytes> ODD_NAMES = Quoting.split(Bytes.of("""
        "" G gg "g\\x00" "g\\x00x" "\\x00" "a b" "a\\r\\nb" "\\xff\\x80" %s%n "\\"'\\\\" 0 -1 1-0 > IDS STREAMS COUNT
        """ + "n".repeat(64) + " " + "n".repeat(300)));

    static NamePool draw(Plan plan, Rng rng, String keySuffix) {
        List<Bytes> keys = names(rng, rng.pick(List.of(1, 1, 1, 1, 1, 1, 1, 2, 2, 3)) + 1, "s", "t", "u", "w");
        keys.replaceAll(key -> new Bytes(key.chars() + keySuffix));
        return new NamePool(
                keys.subList(0, keys.size() - 1),
                keys.get(keys.size() - 1),
                names(rng, rng.pick(List.of(1, 1, 1, 2, 2, 2, 2, 3, 3, 4)), "g", "h", "i", "j"),
                names(rng, rng.between(1, 3), "c", "d", "e"),
                names(rng, rng.between(1, 3), "p", "q", "r"),
                names(rng, rng.between(2, 5), "a", "b", "m", "o", "y"),
                names(rng, rng.pick(List.of(1, 1, 1, 1, 2, 2, 3)), "f", "k", "n"),
                rng.pick(List.of(2, 3, 3, 4, 4, 5, 6, 6, 8, 8, 12, 16, 28)),
                policies(plan, rng));
    }

    private static List<Bytes> names(Rng rng, int count, String... plain) {
        List<Bytes> names = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            Bytes odd = rng.pick(ODD_NAMES);
            names.add(rng.shows(SwarmFeature.ODD_NAME) && !names.contains(odd) ? odd : new Bytes(plain[i]));
        }
        return names;
    }

    private static WeightedChoice<List<String>> policies(Plan plan, Rng rng) {
        WeightedChoice<List<String>> policies = new WeightedChoice<List<String>>().add(rng.between(1, 4), List.of());
        if (plan.has(Feature.DELETE_POLICIES)) {
            policies.add(rng.below(3), List.of("KEEPREF"))
                    .add(rng.pick(List.of(0, 2, 4, 12)), List.of("DELREF"))
                    .add(rng.pick(List.of(0, 3, 8, 24)), List.of("ACKED"));
        }
        return policies;
    }
}
