package dev.xcheck.model.profile;

import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One version of one product, such as Redis 8.2.3. The product's name is in lower case. */
public record Release(String product, int major, int minor, int patch) {
    static final Comparator<Release> BY_VERSION = Comparator.comparingInt(Release::major)
            .thenComparingInt(Release::minor)
            .thenComparingInt(Release::patch);

    private static final Pattern VERSION = Pattern.compile("(\\d{1,6})(?:\\.(\\d{1,6}))?(?:\\.(\\d{1,6}))?");
    private static final int DEVELOPMENT = 255;

    /** A version that is no number, such as {@code unstable}, is a development build: newer than every release. */
    public static Release of(String product, String version) {
        Matcher numbers = VERSION.matcher(version);
        if (!numbers.lookingAt()) {
            return new Release(product, DEVELOPMENT, DEVELOPMENT, DEVELOPMENT);
        }
        return new Release(product, part(numbers, 1), part(numbers, 2), part(numbers, 3));
    }

    private static int part(Matcher numbers, int group) {
        String digits = numbers.group(group);
        return digits == null ? 0 : Integer.parseInt(digits);
    }

    /** False for a release of another product. */
    public boolean isOlderThan(Release other) {
        return product.equals(other.product) && BY_VERSION.compare(this, other) < 0;
    }

    public String version() {
        return major + "." + minor + "." + patch;
    }

    @Override
    public String toString() {
        return product + " " + version();
    }
}
