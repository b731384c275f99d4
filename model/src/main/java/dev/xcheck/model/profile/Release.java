package dev.xcheck.model.profile;

import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One version of one product, such as Redis 8.2.3. The product's name is in lower case. */
public record Release(String product, int major, int minor, int patch) {
    static final Comparator<Release> BY_VERSION = Comparator.comparingInt(Release::major)
            .thenComparingInt(Release::minor)
            .thenComparingInt(Release::patch);

    private static final Pattern VERSION = Pattern.compile("(\\d{1,6})(?:\\.(\\d{1,6}))?(?:\\.(\\d{1,6}))?");
    private static final int DEVELOPMENT = 255;

    /** The newest release of each product that the model has been run against. Later ones are modelled from reports. */
    public static final List<Release> NEWEST_RUN =
            List.of(new Release("redis", 8, 8, 0), new Release("valkey", 9, 1, 0));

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

    public boolean isDevelopmentBuild() {
        return major == DEVELOPMENT;
    }

    public boolean isNewerThanAnyRun() {
        return NEWEST_RUN.stream().anyMatch(run -> run.isOlderThan(this));
    }

    /** For a development build, which does not tell its age, the oldest release that it is taken to follow. */
    Release earliest() {
        return NEWEST_RUN.stream()
                .filter(run -> isDevelopmentBuild() && run.product.equals(product))
                .findFirst()
                .orElse(this);
    }

    /** Such as {@code redis-8.2}. */
    public String line() {
        return product + "-" + major + "." + minor;
    }

    public String version() {
        return major + "." + minor + "." + patch;
    }

    @Override
    public String toString() {
        return product + " " + version();
    }
}
