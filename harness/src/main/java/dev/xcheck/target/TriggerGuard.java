package dev.xcheck.target;

import static java.util.stream.Collectors.toSet;

import dev.xcheck.cases.Case;
import dev.xcheck.check.Suppressions;
import dev.xcheck.model.Model;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Release;
import dev.xcheck.model.profile.Trigger;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.KeyspaceView;
import dev.xcheck.script.AofLoad;
import dev.xcheck.script.Followers;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.Script;
import dev.xcheck.script.Simulation;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Keeps scripts from setting off a {@link Trigger}: plays each on the model first, and drops the steps that would.
 *
 * @param profiles the ways in which the server may behave
 */
public record TriggerGuard(Set<Trigger> triggers, Set<Profile> profiles) {
    public static final TriggerGuard NONE = new TriggerGuard(Set.of(), Set.of());

    private static final List<Bytes> DISCARD = Bytes.list("DISCARD");

    /** Durations of a step to simulate, in milliseconds: a script's effects can depend on idle times and auto IDs. */
    private static final List<Integer> PACES = List.of(0, 1, 100);

    private record Hit(int step, Trigger trigger) {}

    /** A guard against the triggers that, by these cases, corrupt any of these releases. */
    public static TriggerGuard againstCorruption(List<Case> cases, List<Release> releases, Profile profile) {
        return new TriggerGuard(
                cases.stream()
                        .filter(stored -> releases.stream().anyMatch(stored.known()::contains))
                        .flatMap(stored -> stored.corruption().stream())
                        .collect(toSet()),
                Set.of(profile));
    }

    /** What is not sent, and why. */
    public static String reason(Trigger trigger) {
        return "steps in which " + trigger.condition() + ": not sent, since that can "
                + (trigger.harm() == Trigger.Harm.CORRUPTION
                        ? "crash or corrupt this server"
                        : "leave this server's data unloadable or unreplicable");
    }

    /** The first trigger that the script sets off. */
    public Optional<Trigger> setOffBy(Script script) {
        return firstHit(script).map(Hit::trigger);
    }

    /** The script without those steps. A transaction that holds one is discarded. */
    public Script without(Script script, Suppressions log) {
        Script safe = script;
        for (Optional<Hit> hit = firstHit(safe); hit.isPresent(); hit = firstHit(safe)) {
            List<Step> steps = new ArrayList<>(safe.steps());
            Step dropped = steps.remove(hit.get().step());
            log.leaveOut(reason(hit.get().trigger()), dropped);
            if (dropped instanceof Step.Command command && command.name().equals("EXEC")) {
                steps.add(hit.get().step(), command.withWords(DISCARD));
            }
            safe = safe.withSteps(steps);
        }
        return safe;
    }

    public TriggerGuard except(Set<Trigger> allowed) {
        return new TriggerGuard(
                triggers.stream().filter(trigger -> !allowed.contains(trigger)).collect(toSet()), profiles);
    }

    private Optional<Hit> firstHit(Script script) {
        return triggers.stream().noneMatch(trigger -> hasKeywordOf(trigger, script))
                ? Optional.empty()
                : profiles.stream()
                        .flatMap(profile -> PACES.stream()
                                .limit(watchesState() ? PACES.size() : 1)
                                .flatMap(pace ->
                                        firstHit(script, profile, pace, /* followersAtEachStep= */ false).stream()))
                        .min(Comparator.comparingInt(Hit::step).thenComparing(Hit::trigger));
    }

    /** Half of all scripts lack it, and need not be played. */
    private static boolean hasKeywordOf(Trigger trigger, Script script) {
        return trigger.keyword().stream()
                .allMatch(keyword -> script.commands()
                        .anyMatch(command -> command.words().stream().anyMatch(word -> word.is(keyword))));
    }

    /** Whether a trigger is about unloadable data. That is worth a look after every step, and several durations. */
    private boolean watchesState() {
        return triggers.stream().anyMatch(trigger -> trigger.harm() == Trigger.Harm.UNLOADABLE);
    }

    /**
     * To predict a follower costs a run of the script so far, so each step is asked about only once the last is known
     * to harm one.
     */
    private Optional<Hit> firstHit(Script script, Profile profile, int pace, boolean followersAtEachStep) {
        Simulation simulation =
                new Simulation(script, new ModelRunner(script, profile), System.currentTimeMillis(), pace);
        Model model = simulation.runner().model();
        Followers followers = new Followers(script, profile);
        boolean watchesState = watchesState();
        for (int index = 0; index < script.steps().size(); index++) {
            Step step = script.steps().get(index);
            long now = simulation.now();
            followers
                    .before(step, model, new AofLoad(now, List.of()))
                    .ifPresent(follower -> model.load(follower.model()));
            Outcome outcome = simulation.playNext();
            followers.after(step, model, outcome, now, now);
            KeyspaceView keyspace = model.keyspace();
            Set<Trigger> met = EnumSet.noneOf(Trigger.class);
            met.addAll(keyspace.corruptions());
            if (watchesState) {
                // What a step propagates names every key that it has changed, those of woken readers too.
                outcome.propagated()
                        .forEach(words -> met.addAll(keyspace.triggersOf(CommandSpecs.words(words, Role.KEY))));
                met.addAll(keyspace.triggersOf(step instanceof Step.Takeover ? script.keys() : step.keys()));
            }
            if (followersAtEachStep) {
                met.addAll(followers.corruptions(model, now));
            } else if (endsFollowers(script, index)
                    && !Collections.disjoint(followers.corruptions(model, now), triggers)) {
                return firstHit(script, profile, pace, /* followersAtEachStep= */ true);
            }
            met.retainAll(triggers);
            if (!met.isEmpty()) {
                return Optional.of(new Hit(index, met.iterator().next()));
            }
        }
        return Optional.empty();
    }

    private static boolean endsFollowers(Script script, int step) {
        return step == script.steps().size() - 1 || script.steps().get(step + 1) instanceof Step.Takeover;
    }
}
