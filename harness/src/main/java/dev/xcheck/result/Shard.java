package dev.xcheck.result;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One machine's share of a run: every {@code count}-th script, from {@code index}. */
public record Shard(int index, int count) {
    public static final Shard WHOLE = new Shard(0, 1);

    private static final Pattern FORM = Pattern.compile("(\\d{1,4})/(\\d{1,4})");

    public Shard {
        if (index < 0 || index >= count) {
            throw new IllegalArgumentException("in I/N, I counts from 0 and must be below N");
        }
    }

    /** Reads {@code I/N}, or throws {@link IllegalArgumentException}. */
    public static Shard parse(String text) {
        Matcher numbers = FORM.matcher(text);
        if (!numbers.matches()) {
            throw new IllegalArgumentException("'" + text + "' is not I/N, such as 0/4");
        }
        return new Shard(Integer.parseInt(numbers.group(1)), Integer.parseInt(numbers.group(2)));
    }

    public boolean owns(long script) {
        return script % count == index;
    }

    @Override
    public String toString() {
        return index + "/" + count;
    }
}
