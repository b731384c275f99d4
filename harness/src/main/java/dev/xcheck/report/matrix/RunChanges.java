package dev.xcheck.report.matrix;

import dev.xcheck.result.Bug;
import dev.xcheck.result.Finding;
import dev.xcheck.result.Finding.Status;
import dev.xcheck.result.RunMode;
import dev.xcheck.result.RunResult;
import java.util.List;
import java.util.stream.Stream;

/**
 * What differs between two runs of one server.
 *
 * @param gone bugs of the first run that the second has not shown
 * @param goneIsFixed whether the second has looked for them as hard: it has ended, and was not left to chance
 */
public record RunChanges(List<Bug> added, List<Bug> gone, boolean goneIsFixed) {

    static RunChanges between(RunResult earlier, RunResult later) {
        boolean alike = later.cutShort().isEmpty()
                && later.terms().mode() != RunMode.FUZZ
                && later.terms().mode() == earlier.terms().mode()
                && later.terms().seed() == earlier.terms().seed()
                && scripts(later).equals(scripts(earlier));
        return new RunChanges(onlyIn(later, earlier), onlyIn(earlier, later), alike);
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

    /** A line for each bug. */
    public List<String> lines() {
        List<String> lines = Stream.concat(
                        added.stream().map(bug -> line("new", bug)),
                        gone.stream().map(bug -> line(goneIsFixed ? "fixed" : "not seen", bug)))
                .toList();
        return lines.isEmpty() ? List.of("Nothing is new, and nothing is fixed.") : lines;
    }

    private static String line(String change, Bug bug) {
        return "%-8s  %s  [%s]".formatted(change, bug.title(), bug.simplest().id());
    }

    /** {@code 1 new, 2 fixed}. */
    public String counts() {
        return added.size() + " new, " + gone.size() + (goneIsFixed ? " fixed" : " not seen");
    }
}
