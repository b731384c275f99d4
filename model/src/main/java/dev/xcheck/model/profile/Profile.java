package dev.xcheck.model.profile;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The switches that are on: all that the model needs to know about a server. */
public record Profile(Set<Switch> switches) {
    /** The newest known patch of each line that the model covers, oldest first. */
    private static final List<Release> LINES = Stream.concat(
                    Stream.of(
                                    "7.0.15", "7.2.17", "7.4.11", "8.0.5", "8.2.11", "8.4.7", "8.6.7", "8.8.3",
                                    "8.10.3", "8.12.0")
                            .map(version -> Release.of("redis", version)),
                    Stream.of("7.2.7", "8.1.12", "9.0.8", "9.1.4", "9.2.2")
                            .map(version -> Release.of("valkey", version)))
            .toList();

    private static final Map<String, Feature> FEATURES_BY_WORD = Arrays.stream(Feature.values())
            .flatMap(feature -> feature.words().stream().map(word -> Map.entry(word, feature)))
            .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));

    public Profile {
        switches = Set.copyOf(switches);
    }

    /** What a release is expected to do, its defects included. A development build may lack the newest features. */
    public static Profile of(Release release) {
        return new Profile(Switch.all().stream()
                .filter(candidate ->
                        candidate.releases().contains(candidate instanceof Feature ? release.earliest() : release))
                .collect(toSet()));
    }

    /** The profile with a name such as {@code redis-8.2.3}; see {@link #release}. */
    public static Profile named(String name) {
        return of(release(name));
    }

    /**
     * The release behind a name: {@code redis-8.2.3}, or {@code redis-8.2} for that line's newest known patch.
     *
     * @throws IllegalArgumentException if the model does not cover that line
     */
    public static Release release(String name) {
        for (Release newest : LINES) {
            String line = newest.line();
            if (name.equals(line)) {
                return newest;
            }
            if (name.startsWith(line + ".") && name.substring(line.length() + 1).matches("\\d{1,6}")) {
                return Release.of(newest.product(), name.substring(name.indexOf('-') + 1));
            }
        }
        throw new IllegalArgumentException("no profile is named '" + name + "'; use one of "
                + String.join(", ", LINES.stream().map(Release::line).toList())
                + ", with or without a patch number");
    }

    /** The newest Redis, with none of its defects. */
    public static Profile intended() {
        return of(LINES.stream()
                        .filter(line -> line.product().equals("redis"))
                        .reduce((older, newer) -> newer)
                        .orElseThrow())
                .withoutDefects();
    }

    /** The newest known patch of each line that the model covers. */
    public static List<Release> lines() {
        return LINES;
    }

    /** The newest line, past those that were run, of which this has every new feature and variation. */
    public Optional<Release> newestLineOf(String product) {
        return Release.NEWEST_RUN.stream()
                .filter(run -> run.product().equals(product))
                .flatMap(run -> LINES.stream().filter(line -> run.isOlderThan(line) && hasChanges(of(run), of(line))))
                .reduce((older, newer) -> newer);
    }

    private boolean hasChanges(Profile before, Profile after) {
        List<Switch> changed = Switch.all().stream()
                .filter(one -> before.withoutDefects().has(one)
                        != after.withoutDefects().has(one))
                .toList();
        return !changed.isEmpty() && changed.stream().allMatch(one -> has(one) == after.has(one));
    }

    public static boolean covers(String product) {
        return LINES.stream().anyMatch(line -> line.product().equals(product));
    }

    public boolean has(Switch wanted) {
        return switches.contains(wanted);
    }

    /** Whether a command's name or a keyword belongs to no feature that is off. */
    public boolean knows(String word) {
        Feature feature = FEATURES_BY_WORD.get(word);
        return feature == null || has(feature);
    }

    public Profile with(Switch changed, boolean on) {
        Set<Switch> result = new HashSet<>(switches);
        if (on) {
            result.add(changed);
        } else {
            result.remove(changed);
        }
        return new Profile(result);
    }

    /** The intended behaviour of the same server. */
    public Profile withoutDefects() {
        return new Profile(switches.stream()
                .filter(on -> !(on instanceof Quirk quirk && quirk.isDefect()))
                .collect(toSet()));
    }
}
