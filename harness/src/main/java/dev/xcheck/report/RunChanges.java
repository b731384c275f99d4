package dev.xcheck.report;

import static java.util.stream.Collectors.toSet;

import dev.xcheck.result.Bug;
import dev.xcheck.result.CaseResult;
import dev.xcheck.result.Finding;
import dev.xcheck.result.Finding.Status;
import dev.xcheck.result.RunMode;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.ServerDescription;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What differs between a run and an earlier one.
 *
 * @param gone bugs of the first run that the second has not shown
 * @param goneIsFixed whether the second has looked for them as hard: it has ended, and was not left to chance
 */
public record RunChanges(ServerDescription earlier, List<Bug> added, List<Bug> gone, boolean goneIsFixed) {
    public static RunChanges between(RunResult earlier, RunResult later) {
        boolean alike = later.cutShort().isEmpty()
                && later.server().name().equals(earlier.server().name())
                && later.terms().mode() != RunMode.FUZZ
                && later.terms().mode() == earlier.terms().mode()
                && later.terms().seed() == earlier.terms().seed()
                && scripts(later).equals(scripts(earlier))
                && (later.terms().mode().generates() || caseIds(later).containsAll(caseIds(earlier)));
        return new RunChanges(earlier.server(), onlyIn(later, earlier), onlyIn(earlier, later), alike);
    }

    private static Set<String> caseIds(RunResult run) {
        return run.cases().stream().map(CaseResult::id).collect(toSet());
    }

    /** The options, without the cases, which change as bugs are accepted and fixed. */
    private static String scripts(RunResult run) {
        return run.terms().scope().replaceAll(" (baseline|lock|corpus)=\\S+| accept=\\[.*?]", "");
    }

    private static List<Bug> onlyIn(RunResult run, RunResult other) {
        List<Finding> there = failing(other);
        return Bug.group(
                failing(run).stream()
                        .filter(finding -> there.stream().noneMatch(twin -> isSame(finding, twin)))
                        .toList(),
                run.server().fidelity());
    }

    private static List<Finding> failing(RunResult run) {
        return run.findings().stream()
                .filter(finding -> finding.status() != Status.FIXED)
                .toList();
    }

    /** Two runs can shrink one bug to different scripts. */
    private static boolean isSame(Finding finding, Finding twin) {
        return finding.id().equals(twin.id())
                || (finding.signature().equals(twin.signature())
                        && twin.footprint().isWithin(finding.footprint()));
    }

    public boolean isAdded(Finding finding) {
        return added.stream()
                .flatMap(bug -> bug.members().stream())
                .anyMatch(member -> member.id().equals(finding.id()));
    }

    /** What can be said of the bugs that are gone. */
    public String goneWord() {
        return goneIsFixed ? "fixed" : "not seen";
    }

    public String heading() {
        return "Since the earlier run on " + earlier;
    }

    /** A line for each bug. */
    public List<String> lines() {
        List<String> lines = Stream.concat(
                        added.stream().map(bug -> line("new", bug)),
                        gone.stream().map(bug -> line(goneWord(), bug)))
                .toList();
        return lines.isEmpty() ? List.of("Nothing is new, and nothing is fixed.") : lines;
    }

    private static String line(String change, Bug bug) {
        return "%-8s  %s  [%s]".formatted(change, bug.title(), bug.simplest().id());
    }

    /** {@code 1 new, 2 fixed}. */
    public String counts() {
        return added.size() + " new, " + gone.size() + " " + goneWord();
    }
}
