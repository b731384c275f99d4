package dev.xcheck.result;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Severity;
import dev.xcheck.check.Suppression;
import dev.xcheck.result.Finding.Status;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The result of checking one server.
 *
 * @param seconds time spent checking, start-up left out
 * @param untested what was left out, and why
 * @param notices what a release that is newer than the model has added
 * @param cases the stored cases that it was asked to replay
 * @param cutShort why the run did not get to its end
 */
public record RunResult(
        ServerDescription server,
        Terms terms,
        Shard shard,
        double seconds,
        RunStats stats,
        DifferenceCounts differences,
        ProgressSamples progress,
        List<String> untested,
        List<String> notices,
        List<Finding> findings,
        List<CaseResult> cases,
        Optional<String> cutShort,
        boolean interrupted) {
    /** A run that compared a smaller share of its scripts' commands has not earned a pass. */
    private static final int LEAST_PERCENT_COMPARED = 20;

    /** What was asked for; {@code scope} is the options as text. Shards of one run agree on all of it. */
    public record Terms(RunMode mode, long seed, String scope, Severity failOn) {
        private static final Pattern CHECKS = Pattern.compile("checks=\\[(.*?)]");

        /** The checks that were not asked for. */
        public List<CheckKind> checksOff() {
            Matcher named = CHECKS.matcher(scope);
            if (!named.find()) {
                return List.of();
            }
            List<String> on = List.of(named.group(1).split(", ", -1));
            return Stream.of(CheckKind.values())
                    .filter(check -> !on.contains(check.toString()))
                    .toList();
        }
    }

    public Verdict verdict() {
        if (interrupted) {
            return Verdict.INTERRUPTED;
        }
        if (findings.stream().anyMatch(this::failsOn) || !differences.lost().isEmpty()) {
            return Verdict.FAIL;
        }
        return doubt().isPresent() ? Verdict.NO_VERDICT : Verdict.PASS;
    }

    public boolean failsOn(Bug bug) {
        return bug.members().stream().anyMatch(this::failsOn);
    }

    public boolean failsOn(Finding finding) {
        boolean counts =
                finding.status().isUnexcused() || (terms.mode() == RunMode.SHRINK && finding.status() != Status.FIXED);
        return counts && finding.severity().isAtLeast(terms.failOn());
    }

    /** Why the run cannot pass even with no new finding. */
    public Optional<String> doubt() {
        if (cutShort.isPresent()) {
            return cutShort;
        }
        if (!differences.gaps().isEmpty()) {
            return Optional.of(String.join("\n", differences.gaps()));
        }
        if (stats.commands() == 0) {
            return Optional.of("no command was checked");
        }
        if (stats.commands() * 100 < stats.planned() * LEAST_PERCENT_COMPARED) {
            return Optional.of("scripts ended so early that only " + stats.commands() + " of their " + stats.planned()
                    + " commands were checked; a pass needs " + LEAST_PERCENT_COMPARED + "%");
        }
        return Optional.empty();
    }

    public RunResult cutShortBy(String reason) {
        return stoppedBy(reason, interrupted);
    }

    /** The same run, with more that it has left out. */
    public RunResult with(List<Suppression> more) {
        return new RunResult(
                server,
                terms,
                shard,
                seconds,
                stats,
                differences.plus(new DifferenceCounts(0, 0, 0, more, List.of(), List.of())),
                progress,
                untested,
                notices,
                findings,
                cases,
                cutShort,
                interrupted);
    }

    /** The same run, ended by Ctrl-C. */
    public RunResult asInterrupted() {
        return stoppedBy("interrupted", true);
    }

    private RunResult stoppedBy(String reason, boolean byUser) {
        return new RunResult(
                server,
                terms,
                shard,
                seconds,
                stats,
                differences,
                progress,
                untested,
                notices,
                findings,
                cases,
                Optional.of(reason),
                byUser);
    }

    public List<Bug> bugs() {
        return Bug.group(findings, server.fidelity());
    }
}
