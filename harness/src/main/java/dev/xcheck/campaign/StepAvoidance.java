package dev.xcheck.campaign;

import dev.xcheck.finding.Case;
import dev.xcheck.finding.RequiredSteps;
import dev.xcheck.finding.Severity;
import dev.xcheck.finding.StepPattern;
import dev.xcheck.finding.Suppressions;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps most scripts clear of steps that end them early, so that the bugs behind those steps are reached. */
final class StepAvoidance {
    /** One script in this many is left as it is. A prime, so that every shard has its share. */
    private static final int UNSTEERED = 5;

    private static final int LEAST_SIGHTINGS = 10;
    private static final int LEAST_PERCENT_OF_SCRIPTS = 2;

    private final Set<StepPattern> avoided = ConcurrentHashMap.newKeySet();
    /** With the reason for each. */
    private final Map<RequiredSteps, String> banned = new LinkedHashMap<>();

    /**
     * Keeps every script clear of the steps that a case says to avoid, and tells what is then untested. A server that
     * survives such a step can die of it in a later script, which would be a false alarm.
     */
    Optional<String> ban(Case stored) {
        Optional<String> steps = stored.header(Case.Header.AVOID);
        Optional<String> reason = steps.map(text -> text + ": avoided, for the known defect " + stored.id());
        steps.ifPresent(text -> banned.putIfAbsent(RequiredSteps.parse(text), reason.orElseThrow()));
        return reason;
    }

    /** Avoids the trigger of this minimum if its lead spoils many scripts, or costs restarts for no valid command. */
    void consider(Failure minimal, int failures, long scripts) {
        boolean frequent = failures >= LEAST_SIGHTINGS && failures * 100L >= scripts * LEAST_PERCENT_OF_SCRIPTS;
        if (frequent || (minimal.isFault() && minimal.failingPattern().isMalformed())) {
            avoid(minimal);
        }
    }

    /** Avoids the last step of the minimum that does more than set up, unless checking goes on past it anyway. */
    void avoid(Failure minimal) {
        if (minimal.cause().isEmpty()
                && minimal.mismatch().severity().isAtLeast(Severity.DATA)
                && minimal.mismatch().signature().check().roundTrip().isEmpty()) {
            minimal.upToMismatch().steps().stream()
                    .map(StepPattern::of)
                    .filter(pattern -> !pattern.isSetUp())
                    .reduce((earlier, later) -> later)
                    .ifPresent(avoided::add);
        }
    }

    Script steer(Script generated, long index, Suppressions log) {
        Script script = generated;
        for (Map.Entry<RequiredSteps, String> ban : banned.entrySet()) {
            script = counted(script, ban.getKey().avoidedIn(script, index), ban.getValue(), log);
        }
        if (index % UNSTEERED != 0 && !avoided.isEmpty()) {
            Script clear = new RequiredSteps(avoided.stream().map(List::of).toList()).removedFrom(script);
            script = counted(script, clear, "steps that a known or a frequent bug needs, in four scripts of five", log);
        }
        return script;
    }

    private static Script counted(Script whole, Script left, String reason, Suppressions log) {
        if (left.steps().size() < whole.steps().size()) {
            Set<Step> kept = new HashSet<>(left.steps());
            whole.steps().stream().filter(step -> !kept.contains(step)).forEach(step -> log.leaveOut(reason, step));
        }
        return left;
    }
}
