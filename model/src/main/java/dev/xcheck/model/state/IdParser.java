package dev.xcheck.model.state;

import dev.xcheck.model.reply.Bytes;
import java.util.Optional;
import java.util.OptionalLong;

/** Parses IDs as laxly as a server does: either half may have leading white space, a sign and leading zeros. */
final class IdParser {
    private static final int MAX_LENGTH = 127;
    private static final String WHITE_SPACE = " \t\n\u000b\f\r";

    private IdParser() {}

    static Optional<StreamId> parse(Bytes word, long missingSeq) {
        String text = text(word);
        int dash = text.indexOf('-');
        OptionalLong ms = half(dash < 0 ? text : text.substring(0, dash));
        OptionalLong seq = dash < 0 ? OptionalLong.of(missingSeq) : half(text.substring(dash + 1));
        return ms.isPresent() && seq.isPresent()
                ? Optional.of(new StreamId(ms.getAsLong(), seq.getAsLong()))
                : Optional.empty();
    }

    static OptionalLong parseOpenEnded(Bytes word) {
        String text = text(word);
        int dash = text.indexOf('-');
        return dash == text.length() - 2 && text.endsWith("-*") ? half(text.substring(0, dash)) : OptionalLong.empty();
    }

    private static String text(Bytes word) {
        return word.length() > MAX_LENGTH ? "" : word.beforeNul();
    }

    private static OptionalLong half(String text) {
        int start = 0;
        while (start < text.length() && WHITE_SPACE.indexOf(text.charAt(start)) >= 0) {
            start++;
        }
        if (!text.startsWith("-", start)) {
            return unsigned(text, text.startsWith("+", start) ? start + 1 : start);
        }
        // A negative number is refused only in its canonical form. Any other spelling wraps.
        OptionalLong magnitude = unsigned(text, start + 1);
        return magnitude.isEmpty() || new Bytes(text).integer().isPresent()
                ? OptionalLong.empty()
                : OptionalLong.of(-magnitude.getAsLong());
    }

    private static OptionalLong unsigned(String text, int start) {
        if (start == text.length()) {
            return OptionalLong.empty();
        }
        long value = 0;
        for (int i = start; i < text.length(); i++) {
            int digit = text.charAt(i) - '0';
            if (digit < 0 || digit > 9 || overflows(value, digit)) {
                return OptionalLong.empty();
            }
            value = value * 10 + digit;
        }
        return OptionalLong.of(value);
    }

    private static boolean overflows(long value, int digit) {
        // Halving both sides keeps the division signed, which is the quick kind.
        return Long.compareUnsigned(value, ((StreamId.FULL - digit) >>> 1) / 5) > 0;
    }
}
