package dev.xcheck.campaign;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import dev.xcheck.cases.Case;
import dev.xcheck.check.Severity;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.result.Finding;
import dev.xcheck.result.Finding.Origin;
import dev.xcheck.result.RunResult;
import dev.xcheck.target.Tasks;
import dev.xcheck.triage.FuzzTriage;
import dev.xcheck.triage.ScriptResult;
import dev.xcheck.triage.TriagePolicy;
import dev.xcheck.triage.Triager;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Fuzzing: random scripts until the budget is spent. It avoids the bugs already found, to reach rarer ones. */
final class Fuzz {

    private static final int SLOW_SCRIPTS_AT_ONCE = 16;
    private static final Duration LONGEST_WAIT_FOR_TRIAGE = Duration.ofSeconds(5);

    private Fuzz() {}

    static RunResult run(CampaignRun run) {
        FuzzTriage policy = new FuzzTriage(
                run.triage(), () -> run.budget().isOver(run.recorder().seconds()));

        run.enterProbes(TriagePolicy.GATE);
        run.generate(true, rounds -> check(run, rounds, policy));
        // Shards file cases as they go, so their corpora need not agree.
        return run.result(run.options().describe());
    }

    /**
     * Scripts that wait are run and shrunk beside the rounds, which would else stand still for most of a short run. So
     * are those that follow a finding up.
     */
    private static void check(CampaignRun run, ScriptRounds rounds, FuzzTriage policy) {
        Triager ofRounds = run.triagers().apply(policy);
        Triager ofSlowScripts = run.triagers().apply(policy);
        Set<String> followed = new HashSet<>();
        // Without a time limit nothing is gained by going on, and each round is steered by all before it.
        try (Tasks slow = new Tasks(SLOW_SCRIPTS_AT_ONCE);
                RoundTriage triage = new RoundTriage(run.budget().time().map(limit -> LONGEST_WAIT_FOR_TRIAGE))) {
            Consumer<Supplier<List<ScriptResult>>> beside =
                    scripts -> slow.start(() -> run.triage(ofSlowScripts, Origin.GENERATED, scripts.get()));
            while (rounds.hasNext()) {
                List<Long> indexes = rounds.next();
                indexes.stream()
                        .filter(rounds::isSlow)
                        .forEach(index -> beside.accept(() -> rounds.check(List.of(index), defectsFound(run))));
                List<ScriptResult> round = rounds.check(
                        indexes.stream().filter(not(rounds::isSlow)).toList(), defectsFound(run));
                policy.timed(() -> triage.run(() -> run.triage(ofRounds, Origin.GENERATED, round)));
                avoidHarmFound(run);
                for (Finding finding : run.recorder().findings()) {
                    if (isWorthFollowing(finding) && followed.add(finding.id())) {
                        beside.accept(() -> rounds.followUp(finding, defectsFound(run)));
                    }
                }
            }
        }
    }

    private static boolean isWorthFollowing(Finding finding) {
        return finding.status() == Finding.Status.NEW
                && finding.provenance().origin() == Origin.GENERATED
                && finding.severity() != Severity.CRASH;
    }

    /** The release's own defects that have been reported. The model imitates them from then on. */
    private static Set<Quirk> defectsFound(CampaignRun run) {
        return Arrays.stream(Quirk.values())
                .filter(quirk -> quirk.isDefect() && run.recorder().hasFoundNew(quirk.id()))
                .filter(quirk -> run.triage().oracle().servers().stream()
                        .allMatch(server -> server.expected().profile().has(quirk)))
                .collect(toSet());
    }

    /** Stops generating steps that corrupt the server once their bug is reported: they would only hide rarer bugs. */
    private static void avoidHarmFound(CampaignRun run) {
        for (Case stored : run.options().expectation().cases()) {
            if (run.recorder().hasFoundNew(stored.id())) {
                run.triage().avoidance().ban(stored);
                run.triage().avoidance().guardAgainst(stored);
            }
        }
    }
}
