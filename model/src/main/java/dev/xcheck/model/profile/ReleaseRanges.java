package dev.xcheck.model.profile;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A set of releases, written as ranges: {@code redis >=7.2.0 <8.8.0, redis 8.8.1, valkey}. */
public record ReleaseRanges(List<Range> ranges) {
    public static final ReleaseRanges NONE = new ReleaseRanges(List.of());

    private static final Pattern PRODUCT = Pattern.compile("[a-z][a-z0-9_-]*");
    private static final Pattern BOUND = Pattern.compile("(>=|<=|>|<|=|)(\\d{1,6}(?:\\.\\d{1,6}){0,2})");

    /** The releases of one product that meet every bound. */
    public record Range(String product, List<Bound> bounds) {
        boolean contains(Release release) {
            return release.product().equals(product) && bounds.stream().allMatch(bound -> bound.admits(release));
        }

        @Override
        public String toString() {
            return product + bounds.stream().map(bound -> " " + bound).collect(joining());
        }
    }

    /** A comparison with one version. An empty operator means equality. */
    public record Bound(String operator, Release limit) {
        boolean admits(Release release) {
            int order = Release.BY_VERSION.compare(release, limit);
            return switch (operator) {
                case ">=" -> order >= 0;
                case "<=" -> order <= 0;
                case ">" -> order > 0;
                case "<" -> order < 0;
                default -> order == 0;
            };
        }

        @Override
        public String toString() {
            return operator + limit.version();
        }
    }

    /** Reads ranges, or throws {@link IllegalArgumentException} naming the part that is none. */
    public static ReleaseRanges parse(String text) {
        return new ReleaseRanges(Arrays.stream(text.split(",", -1))
                .map(ReleaseRanges::parseRange)
                .toList());
    }

    private static Range parseRange(String text) {
        List<String> words =
                List.of(text.strip().replaceAll("([<>=])\\s+", "$1").split("\\s+", -1));
        String product = words.get(0);
        if (!PRODUCT.matcher(product).matches()) {
            throw new IllegalArgumentException(
                    "'" + text.strip() + "' does not start with a product's name in lower case, such as redis");
        }
        return new Range(
                product,
                words.stream().skip(1).map(word -> parseBound(product, word)).toList());
    }

    private static Bound parseBound(String product, String word) {
        Matcher bound = BOUND.matcher(word);
        if (!bound.matches()) {
            throw new IllegalArgumentException("'" + word + "' is not a bound such as >=7.2.0 or <8.8.0");
        }
        return new Bound(bound.group(1), Release.of(product, bound.group(2)));
    }

    /** A development build is in a range that holds either the newest release that was run, or all future ones. */
    public boolean contains(Release release) {
        return ranges.stream().anyMatch(range -> range.contains(release) || range.contains(release.earliest()));
    }

    @Override
    public String toString() {
        return ranges.stream().map(Range::toString).collect(joining(", "));
    }
}
