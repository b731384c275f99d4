package dev.xcheck.check;

import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Mismatch;
import dev.xcheck.finding.Symptom;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.script.Route;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Runs the chosen checks over a trace, and keeps one mistake of the server's from being reported by several. */
public final class Judge {
    private final Set<CheckKind> checks;

    private final Latitude latitude;

    public Judge(Set<CheckKind> checks) {
        this(checks, Latitude.NONE);
    }

    public Judge(Set<CheckKind> checks, Latitude latitude) {
        this.latitude = latitude;
        this.checks = Set.copyOf(checks);
    }

    /** The comparisons of such copies that it leaves out on a server with this profile, and why. */
    public static List<String> untested(Profile profile, Set<Route> routes) {
        return Losses.untested(profile, routes);
    }

    /** What is wrong in the trace of a server that should behave as the profile says. */
    public Judgement judge(Trace trace, Profile profile) {
        ModelWalk.Result walk = ModelWalk.judge(trace, profile, latitude);
        List<Mismatch> found = new ArrayList<>(chosen(walk.mismatches()));
        List<Mismatch> others = withoutModel(trace, profile);
        if (!found.isEmpty()) {
            others.removeIf(mismatch -> isConsequence(mismatch, walk));
        }
        found.addAll(others);
        found.sort(Comparator.comparingInt(Mismatch::step).thenComparingInt(Judge::rank));
        Set<Integer> steps = new HashSet<>();
        Set<Symptom> symptoms = new HashSet<>();
        found.removeIf(
                mismatch -> !(isAtEnd(mismatch) || steps.add(mismatch.step())) || !symptoms.add(mismatch.symptom()));
        found.addAll(chosen(Faults.judge(trace)));
        return new Judgement(found, walk.steps(), checks.contains(CheckKind.STATE), walk.marks(), walk.notices());
    }

    /** Whether another check most likely sees only what follows from the server's having left the model. */
    private static boolean isConsequence(Mismatch mismatch, ModelWalk.Result walk) {
        boolean afterDerailing = walk.derailed() && (mismatch.step() >= walk.steps() || isAtEnd(mismatch));
        boolean inWrongCounter = walk.setAside().contains(mismatch.symptom().field())
                && (mismatch.step() > walk.mismatches().get(0).step() || isAtEnd(mismatch));
        return afterDerailing || inWrongCounter;
    }

    private List<Mismatch> withoutModel(Trace trace, Profile profile) {
        List<Mismatch> found = new ArrayList<>(chosen(Copies.judge(trace, profile)));
        if (checks.contains(CheckKind.INVARIANT) && latitude != Latitude.LAYOUT) {
            found.addAll(Invariants.judge(trace, profile));
        }
        return found;
    }

    private List<Mismatch> chosen(List<Mismatch> mismatches) {
        return mismatches.stream()
                .filter(mismatch -> checks.contains(mismatch.symptom().check()))
                .toList();
    }

    private static boolean isAtEnd(Mismatch mismatch) {
        return mismatch.symptom().command().isEmpty();
    }

    /** Of several checks that fire at one step, the first in this order tells most. */
    private static int rank(Mismatch mismatch) {
        return switch (mismatch.symptom().check()) {
            case RELOAD, RESTORE -> 0;
            case REPLY, BLOCKING -> 1;
            case STATE -> 2;
            case INVARIANT -> 3;
            case REPLICA, AOF, REWRITE, UPGRADE, CRASH, HANG -> 4;
        };
    }
}
