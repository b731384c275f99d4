package dev.xcheck.check.effects;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.Role;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Tells cheaply that a server has passed on the model's commands in other words. A long script needs that, since to
 * compare whole streams after each step would make its cost quadratic.
 */
final class Paraphrase {
    private static final Bytes TIME = Bytes.of("TIME");
    private static final Set<String> WITHOUT_EFFECT = Set.of("=", "KEEPREF", "NOMKSTREAM");

    private Paraphrase() {}

    /** {@code slack} is how many milliseconds the times of a delivery may be apart. */
    static boolean matches(List<List<Bytes>> sent, List<List<Bytes>> expected, long slack) {
        return sent.size() == expected.size()
                && IntStream.range(0, sent.size())
                        .allMatch(i -> sent.get(i).equals(expected.get(i))
                                || differOnlyInTime(sent.get(i), expected.get(i), slack)
                                || plain(sent.get(i)).equals(plain(expected.get(i))));
    }

    private static boolean differOnlyInTime(List<Bytes> one, List<Bytes> other, long slack) {
        int time = one.lastIndexOf(TIME) + 1;
        return one.get(0).is("XCLAIM")
                && time > 0
                && time < one.size()
                && one.size() == other.size()
                && IntStream.range(0, one.size())
                        .allMatch(i -> i == time || one.get(i).equals(other.get(i)))
                && Math.abs(one.get(time).integer().orElse(0)
                                - other.get(time).integer().orElse(0))
                        <= slack;
    }

    private static List<Bytes> plain(List<Bytes> words) {
        List<Role> roles = new Step.Command(0, words).roles();
        return IntStream.range(0, words.size())
                .filter(i -> roles.get(i) != Role.OPTION
                        || !WITHOUT_EFFECT.contains(words.get(i).keyword()))
                .mapToObj(i -> switch (roles.get(i)) {
                    case NAME, OPTION -> Bytes.of(words.get(i).keyword());
                    case ID ->
                        words.get(i).integer().isPresent()
                                ? Bytes.of(words.get(i).chars() + "-0")
                                : words.get(i);
                    default -> words.get(i);
                })
                .toList();
    }
}
