package dev.xcheck.campaign;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import dev.xcheck.cases.Case;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.result.Finding.Origin;
import dev.xcheck.result.RunResult;
import dev.xcheck.target.Tasks;
import dev.xcheck.triage.FuzzTriage;
import dev.xcheck.triage.ScriptResult;
import dev.xcheck.triage.TriagePolicy;
import dev.xcheck.triage.Triager;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Fuzzing: random scripts until the budget is spent. It avoids the bugs already found, to reach rarer ones. */
final class Fuzz {

    private static final int SLOW_SCRIPTS_AT_ONCE = 4;

    private Fuzz() {}

    static RunResult run(CampaignRun run) {
        FuzzTriage policy = new FuzzTriage(
                run.triage(), () -> run.budget().isOver(run.recorder().seconds()));

        run.enterProbes(TriagePolicy.GATE);
        run.generate(true, rounds -> check(run, rounds, policy));
        // Shards file cases as they go, so their corpora need not agree.
        return run.result(run.options().describe());
    }

    /** Scripts that wait are run and shrunk beside the rounds, which would else stand still for most of a short run. */
    private static void check(CampaignRun run, ScriptRounds rounds, FuzzTriage policy) {
        Triager ofRounds = run.triagers().apply(policy);
        Triager ofSlowScripts = run.triagers().apply(policy);
        try (Tasks<Long> slow = new Tasks<>(SLOW_SCRIPTS_AT_ONCE)) {
            while (rounds.hasNext()) {
                List<Long> indexes = rounds.next();
                indexes.stream()
                        .filter(rounds::isSlow)
                        .forEach(index -> slow.start(() -> {
                            run.triage(
                                    ofSlowScripts, Origin.GENERATED, rounds.check(List.of(index), defectsFound(run)));
                            return index;
                        }));
                List<ScriptResult> round = rounds.check(
                        indexes.stream().filter(not(rounds::isSlow)).toList(), defectsFound(run));
                policy.timed(() -> run.triage(ofRounds, Origin.GENERATED, round));
                avoidHarmFound(run);
            }
            slow.results();
        }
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
