package dev.xcheck.result;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Fidelity;
import dev.xcheck.check.Severity;
import dev.xcheck.check.Signature;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepPattern;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Findings that are most likely one bug, the simplest first. Grouping never excuses anything. */
public record Bug(List<Finding> members, String title) {
    /** The groups of these findings: new before known, and the worst first. */
    public static List<Bug> group(List<Finding> findings, Fidelity fidelity) {
        if (!fidelity.isRedisDerived()) {
            long fresh = findings.stream()
                    .filter(finding -> finding.status().isUnexcused())
                    .count();
            return 2 * fresh < findings.size() ? ByChange.join(ByCause.group(findings)) : ByCause.group(findings);
        }
        List<List<Finding>> groups = new ArrayList<>();
        for (Finding finding : findings.stream().sorted(Finding.SIMPLEST_FIRST).toList()) {
            groups.stream()
                    .filter(group -> belongs(finding, group))
                    .findFirst()
                    .ifPresentOrElse(group -> group.add(finding), () -> groups.add(new ArrayList<>(List.of(finding))));
        }
        return groups.stream()
                .map(group -> new Bug(List.copyOf(group), group.get(0).title()))
                .sorted(Comparator.comparing((Bug bug) -> bug.simplest().status())
                        .thenComparing(Bug::severity))
                .toList();
    }

    private static boolean belongs(Finding finding, List<Finding> group) {
        Finding simplest = group.get(0);
        if (simplest.status() != finding.status()) {
            return false;
        }
        if (group.stream().anyMatch(member -> member.id().equals(finding.id()))) {
            return true;
        }

        if (!(simplest.named() && finding.named())
                && simplest.script().equals(finding.script())
                && simplest.step() == finding.step()
                && !isOfReplyShape(simplest)
                && !isOfReplyShape(finding)) {
            return true;
        }
        if (isOfReplyShape(simplest) || isOfReplyShape(finding)) {
            return isOfReplyShape(simplest) && isOfReplyShape(finding) && simplest.severity() == finding.severity();
        }
        return !simplest.named() && !finding.named() && isLike(simplest, finding);
    }

    /** Missing commands, missing fields and differently worded errors each make one list. */
    private static boolean isOfReplyShape(Finding finding) {
        return (!finding.severity().isAtLeast(Severity.COUNTER)
                        || finding.signature().isOfShape())
                && finding.asCase().known().ranges().isEmpty();
    }

    private static boolean isLike(Finding simplest, Finding other) {
        Signature first = simplest.signature();
        Signature second = other.signature();
        if (first.check() == CheckKind.INVARIANT && second.check() == CheckKind.INVARIANT) {
            return first.kind().equals(second.kind());
        }
        boolean sameRoundTrip = first.check().roundTrip().isPresent()
                == second.check().roundTrip().isPresent();
        boolean sameStep =
                first.command().isPresent() && failingPattern(simplest).isWithin(failingPattern(other));
        boolean sameCounter =
                simplest.severity() == Severity.COUNTER && first.field().equals(second.field());
        boolean sameCause = suspects(simplest).stream()
                .anyMatch(suspect -> suspects(other).stream().anyMatch(suspect::isWithin));
        if (first.check().roundTrip().isPresent()) {
            return sameRoundTrip
                    && (sameCause
                            || (suspects(simplest).isEmpty() && first.field().equals(second.field())));
        }
        return sameRoundTrip && (sameStep || sameCounter || sameCause);
    }

    private static StepPattern failingPattern(Finding finding) {
        return StepPattern.of(finding.script().steps().get(finding.step()));
    }

    /** The steps of a minimal script other than its set-up. */
    private static List<StepPattern> suspects(Finding finding) {
        List<Step> steps = finding.script().steps();
        return steps.subList(0, finding.signature().command().isPresent() ? finding.step() : steps.size()).stream()
                .map(StepPattern::of)
                .filter(pattern -> !pattern.isSetUp())
                .toList();
    }

    public Finding simplest() {
        return members.get(0);
    }

    /** One member for each fingerprint other than the first member's. */
    public List<Finding> variants() {
        Set<String> seen = new HashSet<>(Set.of(simplest().id()));
        return members.stream().filter(member -> seen.add(member.id())).toList();
    }

    public Severity severity() {
        return members.stream().map(Finding::severity).sorted().findFirst().orElseThrow();
    }

    /** What showed it first. */
    public Finding.Provenance provenance() {
        return members.stream()
                .map(Finding::provenance)
                .min(Finding.Provenance.EARLIEST_FIRST)
                .orElseThrow();
    }
}
