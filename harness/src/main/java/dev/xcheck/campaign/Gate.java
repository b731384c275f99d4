package dev.xcheck.campaign;

import dev.xcheck.check.CheckKind;
import dev.xcheck.result.Finding.Origin;
import dev.xcheck.result.RunResult;
import dev.xcheck.triage.RunRecorder;
import dev.xcheck.triage.ScriptResult;
import dev.xcheck.triage.TriagePolicy;
import dev.xcheck.triage.Triager;
import java.util.List;
import java.util.Set;

/**
 * The regression gate: probes, stored cases, and then a fixed set of scripts, whose verdict does not depend on the
 * machine's speed.
 */
final class Gate {

    /** A failed gate gains nothing from restarting Redis hundreds of times. Another server's is a to-do list. */
    private static final int FAULTS_IN_A_FAILED_GATE = 20;

    private Gate() {}

    static RunResult run(CampaignRun run, TriagePolicy policy) {
        run.enterProbes(policy);
        run.replay(run.options().expectation().cases());
        run.generate(false, rounds -> check(run, rounds, run.triagers().apply(policy)));
        BaselineLocking.lost(run.triage().oracle(), run.options().expectation().lock())
                .forEach(run.recorder()::lose);
        return run.result();
    }

    private static void check(CampaignRun run, ScriptRounds rounds, Triager triager) {
        RunRecorder recorder = run.recorder();
        long faults = 0;
        while (rounds.hasNext()) {
            if (recorder.hasFailed(CheckKind.HANG)
                    || (faults >= FAULTS_IN_A_FAILED_GATE
                            && run.triage().oracle().fidelity().isRedisDerived()
                            && recorder.hasFailed(CheckKind.CRASH))) {
                recorder.leaveOut("the remaining generated scripts: the server kept going down");
                return;
            }
            List<ScriptResult> round = rounds.check(rounds.next(), Set.of());
            run.triage(triager, Origin.GENERATED, round);
            faults +=
                    round.stream().filter(script -> script.fault().isPresent()).count();
        }
    }
}
