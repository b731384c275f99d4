package dev.xcheck.generate;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Role;
import dev.xcheck.script.Syntax;
import java.util.List;
import java.util.Locale;

/** Other spellings that a server takes for the same words. */
final class Spelling {
    private static final List<String> LEADS = List.of("0", "00", "+", " ", "\t", "\n");

    /** A server reads no ID of more bytes than this. */
    private static final int LONGEST_ID = 127;

    private Spelling() {}

    static void vary(Dice dice, List<Bytes> words) {
        if (!dice.has(Trait.LETTER_CASE) && !dice.has(Trait.LAX_ID)) {
            return;
        }
        List<Role> roles = Syntax.roles(words);
        for (int i = 0; i < words.size(); i++) {
            Role role = roles.get(i);
            String text = words.get(i).chars();
            if ((role == Role.NAME || role == Role.OPTION) && dice.shows(Trait.LETTER_CASE)) {
                words.set(i, new Bytes(otherCase(dice, text) + (role == Role.OPTION && dice.percent(5) ? "\0x" : "")));
            } else if (role == Role.ID && dice.shows(Trait.LAX_ID)) {
                words.set(i, new Bytes(lax(dice, text)));
            }
        }
    }

    /** All of it in small letters, or one letter, or all from there on. */
    private static String otherCase(Dice dice, String keyword) {
        int from = dice.percent(40) ? 0 : dice.below(keyword.length());
        int to = from > 0 && dice.percent(60) ? from + 1 : keyword.length();
        return keyword.substring(0, from)
                + keyword.substring(from, to).toLowerCase(Locale.ROOT)
                + keyword.substring(to);
    }

    private static String lax(Dice dice, String id) {
        return switch (dice.below(8)) {
            case 0, 1, 2 -> dice.pick(LEADS) + id;
            case 3, 4 -> id.replace("-", "-" + dice.pick(LEADS));
            case 5 -> id + "\0x";
            case 6 -> id.replace("-", dice.pick(List.of("--", "--0", "- -")));
            default -> "0".repeat(LONGEST_ID + dice.below(2) - id.length()) + id;
        };
    }
}
