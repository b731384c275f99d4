package dev.xcheck.finding;

import dev.xcheck.script.Level;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Findings that are most likely one bug, and so are shown as one. Grouping never excuses anything.
 *
 * @param members the simplest first
 */
public record Bug(List<Finding> members) {
    /** The groups of these findings: new before known, and the worst first. */
    public static List<Bug> group(List<Finding> findings, Level level) {
        List<List<Finding>> groups = new ArrayList<>();
        for (Finding finding : findings.stream().sorted(Finding.SIMPLEST_FIRST).toList()) {
            groups.stream()
                    .filter(group -> belongs(finding, group, level))
                    .findFirst()
                    .ifPresentOrElse(group -> group.add(finding), () -> groups.add(new ArrayList<>(List.of(finding))));
        }
        return groups.stream()
                .map(group -> new Bug(List.copyOf(group)))
                .sorted(Comparator.comparing((Bug bug) -> bug.lead().status()).thenComparing(Bug::severity))
                .toList();
    }

    private static boolean belongs(Finding finding, List<Finding> group, Level level) {
        Finding lead = group.get(0);
        if (lead.status() != finding.status()) {
            return false;
        }
        if (group.stream().anyMatch(member -> member.id().equals(finding.id()))) {
            return true;
        }

        if (isTrait(lead) || isTrait(finding)) {
            return isTrait(lead) && isTrait(finding) && lead.severity() == finding.severity();
        }
        return !lead.named()
                && !finding.named()
                && (level == Level.EXACT ? isLike(lead, finding) : isAsOneAmongMany(lead, finding));
    }

    /** Missing commands, missing fields and differently worded errors each make one list. */
    private static boolean isTrait(Finding finding) {
        return (!finding.severity().isAtLeast(Severity.COUNTER)
                        || finding.symptom().isOfOutline())
                && finding.asCase().known().ranges().isEmpty();
    }

    private static boolean isLike(Finding lead, Finding other) {
        Symptom first = lead.symptom();
        Symptom second = other.symptom();
        if (first.check() == CheckKind.INVARIANT && second.check() == CheckKind.INVARIANT) {
            return first.manner().equals(second.manner());
        }
        boolean sameRoute =
                first.check().route().isPresent() == second.check().route().isPresent();
        boolean sameStep = !first.command().isEmpty() && failingShape(lead).isWithin(failingShape(other));
        boolean sameCounter =
                lead.severity() == Severity.COUNTER && first.field().equals(second.field());
        boolean sameCause = suspects(lead).stream()
                .anyMatch(suspect -> suspects(other).stream().anyMatch(suspect::isWithin));
        if (first.check().route().isPresent()) {
            return sameRoute
                    && (sameCause || (suspects(lead).isEmpty() && first.field().equals(second.field())));
        }
        return sameRoute && (sameStep || sameCounter || sameCause);
    }

    /**
     * Another implementation has dozens of bugs at once, so there it takes more than a step in common. Commands
     * that are wrongly refused make one list, and so do those that are wrongly accepted or get the wrong error.
     */
    private static boolean isAsOneAmongMany(Finding lead, Finding other) {
        Symptom first = lead.symptom();
        Symptom second = other.symptom();
        if (lead.severity() != other.severity()) {
            return false;
        }
        if (lead.severity() == Severity.CRASH) {
            return first.manner().equals(second.manner())
                    && (first.command().equals(second.command()) || Trace.Fault.isOutOfStep(first.manner()));
        }
        if (lead.evidence().isOfRefusal() || other.evidence().isOfRefusal()) {
            return lead.evidence().shouldFail() == other.evidence().shouldFail()
                    && lead.evidence().fails() == other.evidence().fails();
        }
        if (lead.severity() == Severity.COUNTER) {
            return first.field().equals(second.field());
        }
        return first.command().equals(second.command()) || showsAlike(lead, other);
    }

    /** The same part of the state is wrong, or the same wrong nil is given. */
    private static boolean showsAlike(Finding lead, Finding other) {
        Mismatch.Evidence first = lead.evidence();
        Mismatch.Evidence second = other.evidence();
        return first.query().isEmpty()
                ? first.actual().startsWith("(nil") && first.actual().equals(second.actual())
                : first.query().equals(second.query()) && first.path().equals(second.path());
    }

    private static Shape failingShape(Finding finding) {
        return Shape.of(finding.script().steps().get(finding.step()));
    }

    /** The steps of a minimum that do more than set up. */
    private static List<Shape> suspects(Finding finding) {
        List<Step> steps = finding.script().steps();
        boolean atEnd = finding.symptom().command().isEmpty();
        return steps.subList(0, atEnd ? steps.size() : finding.step()).stream()
                .map(Shape::of)
                .filter(shape -> !shape.isSetUp())
                .toList();
    }

    public Finding lead() {
        return members.get(0);
    }

    /** One member for each identity other than the lead's. */
    public List<Finding> variants() {
        Set<String> seen = new HashSet<>(Set.of(lead().id()));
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
