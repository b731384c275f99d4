package dev.xcheck.report;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.xcheck.finding.Accounting;
import dev.xcheck.finding.Names;
import dev.xcheck.finding.Suppression;
import java.util.List;

/** The counts in report.json of what became of each difference, and the reasons for which some were not reported. */
record AccountingJson(
        long seen,
        @JsonProperty("new") long fresh,
        long known,
        long tolerated,
        long notTriaged,
        long commandsLeftOut,
        List<Reason> reasons) {

    record Reason(String kind, String reason, long count, String example) {}

    static AccountingJson of(Accounting accounting) {
        return new AccountingJson(
                accounting.seen(),
                accounting.fresh(),
                accounting.known(),
                accounting.total(Suppression.Kind.TOLERATED),
                accounting.total(Suppression.Kind.NOT_TRIAGED),
                accounting.total(Suppression.Kind.LEFT_OUT),
                accounting.suppressions().stream()
                        .map(one -> new Reason(Names.of(one.kind()), one.reason(), one.count(), one.example()))
                        .toList());
    }

    Accounting toAccounting(List<String> gaps, List<String> lost) {
        List<Suppression> suppressions = reasons.stream()
                .map(one -> new Suppression(
                        Names.parse(Suppression.Kind.class, one.kind()), one.reason(), one.count(), one.example()))
                .toList();
        return new Accounting(seen, fresh, known, suppressions, List.copyOf(gaps), List.copyOf(lost));
    }
}
