package dev.xcheck.result;

import dev.xcheck.check.Suppression;
import dev.xcheck.check.Suppressions;
import java.util.List;
import java.util.stream.Stream;

/**
 * What became of all that a run saw, and of all that it was asked to check.
 *
 * @param seen the differences that the checks saw. Each is new, known, tolerated or not triaged
 * @param fresh those that are part of a new or a flaky finding
 * @param suppressions the other differences, and the commands that were left out, by reason
 * @param gaps what was asked for and went unchecked. With any, the run is no pass
 * @param lost what ran when the baseline was written, and cannot run now. With any, the run fails
 */
public record DifferenceCounts(
        long seen, long fresh, long known, List<Suppression> suppressions, List<String> gaps, List<String> lost) {
    public static final DifferenceCounts NONE = new DifferenceCounts(0, 0, 0, List.of(), List.of(), List.of());

    public long total(Suppression.Kind kind) {
        return suppressions.stream()
                .filter(one -> one.kind() == kind)
                .mapToLong(Suppression::count)
                .sum();
    }

    /** That of two shards together. */
    public DifferenceCounts plus(DifferenceCounts other) {
        Suppressions both = new Suppressions();
        Stream.concat(suppressions.stream(), other.suppressions.stream()).forEach(both::add);
        return new DifferenceCounts(
                seen + other.seen,
                fresh + other.fresh,
                known + other.known,
                both.all(),
                Stream.concat(gaps.stream(), other.gaps.stream()).distinct().toList(),
                Stream.concat(lost.stream(), other.lost.stream()).distinct().toList());
    }
}
