package dev.xcheck.check;

import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Mismatch;
import dev.xcheck.finding.Symptom;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Runs the chosen checks over a trace. */
public final class Judge {
    private static final Check FAULTS = new Faults();

    private final Set<CheckKind> checks;

    public Judge(Set<CheckKind> checks) {
        this.checks = Set.copyOf(checks);
    }

    /** What is wrong in the trace of a server that should behave as the profile says. */
    public Judgement judge(Trace trace, Profile profile) {
        Judgement walk = ModelWalk.judge(trace, profile);
        List<Mismatch> found = new ArrayList<>(onePerStep(chosen(walk.mismatches())));
        found.addAll(chosen(FAULTS.judge(trace)));
        Set<Symptom> seen = new HashSet<>();
        found.removeIf(mismatch -> !seen.add(mismatch.symptom()));
        return new Judgement(found, walk.steps(), walk.marks());
    }

    private List<Mismatch> chosen(List<Mismatch> mismatches) {
        return mismatches.stream()
                .filter(mismatch -> checks.contains(mismatch.symptom().check()))
                .toList();
    }

    /** A command that does the wrong thing is one finding, though both its reply and the state show it. */
    private static List<Mismatch> onePerStep(List<Mismatch> mismatches) {
        Set<Integer> steps = new HashSet<>();
        return mismatches.stream()
                .filter(mismatch -> steps.add(mismatch.step()))
                .toList();
    }
}
