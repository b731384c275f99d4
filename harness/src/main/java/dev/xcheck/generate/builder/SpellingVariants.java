package dev.xcheck.generate.builder;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import java.util.List;
import java.util.Locale;

/** Other spellings that a server takes for the same words. */
final class SpellingVariants {
    private static final List<String> LEADS = List.of("0", "00", "+", " ", "\t", "\n");

    /** A server reads no ID of more bytes than this. */
    private static final int LONGEST_ID = 127;

    private SpellingVariants() {}

    static void vary(Rng rng, List<Bytes> words) {
        if (!rng.has(SwarmFeature.LETTER_CASE) && !rng.has(SwarmFeature.LAX_ID)) {
            return;
        }
        List<Role> roles = CommandSpecs.roles(words);
        for (int i = 0; i < words.size(); i++) {
            Role role = roles.get(i);
            String text = words.get(i).chars();
            if ((role == Role.NAME || role == Role.OPTION) && rng.shows(SwarmFeature.LETTER_CASE)) {
                words.set(i, new Bytes(otherCase(rng, text) + (role == Role.OPTION && rng.percent(5) ? "\0x" : "")));
            } else if (role == Role.ID && rng.shows(SwarmFeature.LAX_ID)) {
                words.set(i, new Bytes(lax(rng, text)));
            }
        }
    }

    /** All of it in small letters, or one letter, or all from there on. */
    private static String otherCase(Rng rng, String keyword) {
        int from = rng.percent(40) ? 0 : rng.below(keyword.length());
        int to = from > 0 && rng.percent(60) ? from + 1 : keyword.length();
        return keyword.substring(0, from)
                + keyword.substring(from, to).toLowerCase(Locale.ROOT)
                + keyword.substring(to);
    }

    private static String lax(Rng rng, String id) {
        return switch (rng.below(8)) {
            case 0, 1, 2 -> rng.pick(LEADS) + id;
            case 3, 4 -> id.replace("-", "-" + rng.pick(LEADS));
            case 5 -> id + "\0x";
            case 6 -> id.replace("-", rng.pick(List.of("--", "--0", "- -")));
            default -> "0".repeat(LONGEST_ID + rng.below(2) - id.length()) + id;
        };
    }
}
