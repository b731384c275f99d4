package dev.xcheck.script;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.syntax.Role;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * How large the numbers and strings of a script are. Two minima of one shape can be two bugs: one that shows from 2^32
 * up, and one that always does.
 *
 * @param classes each role that has a large word, with the range of its size, such as {@code id from 2^32}
 * @param total the sum of all numbers and of all values' lengths
 */
public record NumberSizes(SortedSet<String> classes, BigInteger total) {
    private static final List<Integer> CLASS_BITS = List.of(32, 16, 7);
    private static final Pattern DIGITS = Pattern.compile("\\d{1,20}");

    public static NumberSizes of(Script script) {
        SortedSet<String> classes = new TreeSet<>();
        BigInteger total = BigInteger.ZERO;
        for (Step.Command command : script.commands().toList()) {
            for (int i = 0; i < command.words().size(); i++) {
                Role role = command.roles().get(i);
                for (BigInteger size : sizes(role, command.words().get(i))) {
                    total = total.add(size);
                    CLASS_BITS.stream()
                            .filter(bits -> size.bitLength() > bits)
                            .findFirst()
                            .ifPresent(bits -> classes.add(role.name().toLowerCase(Locale.ROOT) + " from 2^" + bits));
                }
            }
        }
        return new NumberSizes(classes, total);
    }

    private static List<BigInteger> sizes(Role role, Bytes word) {
        return switch (role) {
            case ID, NUMBER, ID_COUNT ->
                DIGITS.matcher(word.chars())
                        .results()
                        .map(digits -> new BigInteger(digits.group()))
                        .toList();
            case FIELD, VALUE -> List.of(BigInteger.valueOf(word.length()));
            default -> List.of();
        };
    }

    /** Whether the other script has, in each role, a word that is at least as large. */
    public boolean isWithin(NumberSizes other) {
        return classes.stream()
                .allMatch(own -> other.classes.stream()
                        .anyMatch(larger -> role(larger).equals(role(own)) && bits(larger) >= bits(own)));
    }

    private static String role(String sizeClass) {
        return sizeClass.substring(0, sizeClass.indexOf(' '));
    }

    private static int bits(String sizeClass) {
        return Integer.parseInt(sizeClass.substring(sizeClass.indexOf('^') + 1));
    }

    public boolean isBelow(NumberSizes other) {
        return total.compareTo(other.total) < 0;
    }
}
