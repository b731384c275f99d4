package dev.xcheck.result;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.xcheck.cases.Case.Header;
import dev.xcheck.check.DataEffect;
import dev.xcheck.check.Deviation;
import dev.xcheck.check.DifferenceKind;
import dev.xcheck.check.InfoFields;
import dev.xcheck.check.Severity;
import dev.xcheck.result.Finding.Status;
import dev.xcheck.text.TextFormat;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Groups the findings of another implementation, which has dozens of bugs at once. Findings share a group only if one
 * title is true of them all, so each way of losing or misdelivering data has a group of its own.
 */
final class ByCause {
    /** Within a severity: what valid input does to the data, then what it answers, then the lists of small things. */
    private static final Comparator<Finding> WORST_FIRST = Comparator.comparing(Finding::status)
            .thenComparing(Finding::severity)
            .thenComparingInt(
                    finding -> finding.deviation().map(Deviation::ordinal).orElse(-1))
            .thenComparing(finding -> !finding.signature().field().equals(InfoFields.CONNECTION))
            .thenComparing(finding -> finding.title().contains("an invalid command"))
            .thenComparing(finding ->
                    finding.deviation().isEmpty() && finding.footprint().isUnusual())
            .thenComparingInt(finding ->
                    DataEffect.of(finding.signature()).map(DataEffect::ordinal).orElse(0))
            .thenComparing(Finding.SIMPLEST_FIRST);

    private ByCause() {}

    static List<Bug> group(List<Finding> findings) {
        List<Finding> sorted = findings.stream().sorted(WORST_FIRST).toList();
        IdentityHashMap<Finding, Optional<Finding>> earlier = new IdentityHashMap<>();
        sorted.forEach(finding -> earlier.put(finding, follows(finding, sorted)));
        Map<List<Object>, List<Finding>> groups = sorted.stream()
                .filter(finding -> requireNonNull(earlier.get(finding)).isEmpty())
                .collect(groupingBy(ByCause::key, LinkedHashMap::new, Collectors.toList()));
        return groups.entrySet().stream()
                .map(group -> new Bug(
                        Stream.concat(
                                        group.getValue().stream(),
                                        sorted.stream()
                                                .filter(finding -> requireNonNull(earlier.get(finding))
                                                        .map(ByCause::key)
                                                        .equals(Optional.of(group.getKey()))))
                                .toList(),
                        title(group.getValue())))
                .toList();
    }

    /** The finding that a script shows before this one, if this one cannot be had without it and is no worse. */
    private static Optional<Finding> follows(Finding finding, List<Finding> all) {
        return finding.asCase()
                .header(Header.FOLLOWS)
                .flatMap(signature -> all.stream()
                        .filter(cause -> cause.status() == finding.status()
                                && cause.severity().isAtLeast(finding.severity())
                                && cause.asCase().header(Header.FOLLOWS).isEmpty()
                                && cause.signature().toString().equals(signature))
                        .findFirst());
    }

    private static List<Object> key(Finding finding) {
        return List.of(finding.status(), finding.severity(), cause(finding));
    }

    private static String cause(Finding finding) {
        if (!finding.asCase().known().ranges().isEmpty()) {
            return finding.id();
        } else if (finding.severity() == Severity.CRASH) {
            return finding.signature()
                            .command()
                            .filter(any -> !(finding.signature().kind() instanceof DifferenceKind.OutOfStep))
                            .orElse("")
                    + " " + finding.signature().kind().words();
        }
        return finding.deviation()
                .map(Deviation::title)
                .orElse(isOfField(finding) ? finding.signature().field() : finding.title());
    }

    /** Whether it is about one field of XINFO, which is mostly wrong in the same way after many commands. */
    private static boolean isOfField(Finding finding) {
        return finding.status() != Status.FIXED
                && !finding.severity().isAtLeast(Severity.DATA)
                && finding.signature().field().matches("[a-z-]+")
                && !Set.of(InfoFields.REPLY, InfoFields.CONNECTION, "waits")
                        .contains(finding.signature().field());
    }

    private static String title(List<Finding> members) {
        Finding first = members.get(0);
        if (members.stream().allMatch(member -> member.title().equals(first.title()))
                || (first.severity() == Severity.CRASH
                        && !(first.signature().kind() instanceof DifferenceKind.OutOfStep))) {
            return first.title();
        }
        List<String> commands = members.stream()
                .flatMap(member -> member.signature().command().stream())
                .distinct()
                .toList();
        return first.deviation()
                        .map(Deviation::title)
                        .orElse(
                                first.severity() == Severity.CRASH
                                        ? "The connection is left out of step by a "
                                                + first.signature()
                                                        .kind()
                                                        .words()
                                                        .split(":", 2)[0]
                                        : "Wrong " + first.signature().field())
                + " (" + TextFormat.list(commands) + ")";
    }
}
