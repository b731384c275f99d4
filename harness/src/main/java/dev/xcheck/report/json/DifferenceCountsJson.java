package dev.xcheck.report.json;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.xcheck.check.Suppression;
import dev.xcheck.result.DifferenceCounts;
import dev.xcheck.text.EnumNames;
import java.util.List;

/** The counts in report.json of what became of each difference, and the reasons for which some were not reported. */
public record DifferenceCountsJson(
        long seen,
        @JsonProperty("new") long fresh,
        long known,
        long tolerated,
        long notTriaged,
        long commandsLeftOut,
        List<Reason> reasons) {
    record Reason(String kind, String reason, long count, String example) {}

    public static DifferenceCountsJson of(DifferenceCounts differences) {
        return new DifferenceCountsJson(
                differences.seen(),
                differences.fresh(),
                differences.known(),
                differences.total(Suppression.Kind.TOLERATED),
                differences.total(Suppression.Kind.NOT_TRIAGED),
                differences.total(Suppression.Kind.LEFT_OUT),
                differences.suppressions().stream()
                        .map(one -> new Reason(EnumNames.of(one.kind()), one.reason(), one.count(), one.example()))
                        .toList());
    }

    DifferenceCounts toCounts(List<String> gaps, List<String> lost) {
        List<Suppression> suppressions = reasons.stream()
                .map(one -> new Suppression(
                        EnumNames.parse(Suppression.Kind.class, one.kind()), one.reason(), one.count(), one.example()))
                .toList();
        return new DifferenceCounts(seen, fresh, known, suppressions, List.copyOf(gaps), List.copyOf(lost));
    }
}
