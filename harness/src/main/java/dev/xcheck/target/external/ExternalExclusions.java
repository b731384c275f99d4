package dev.xcheck.target.external;

import static java.util.stream.Collectors.toSet;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.Expectation;
import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Suppressions;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Trigger;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepPattern;
import dev.xcheck.target.Exclusions;
import dev.xcheck.target.Restrictions;
import dev.xcheck.target.ScriptAdapter;
import dev.xcheck.target.ServerInfo;
import dev.xcheck.target.TriggerGuard;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The steps that are not sent to an external server: those that it forbids, and those known to harm it. */
final class ExternalExclusions implements Exclusions {

    private final Restrictions restrictions;
    private final TriggerGuard guard;

    /** With the reason for each. */
    private final Map<StepPattern, String> crashing = new LinkedHashMap<>();

    /** {@code probed} is how probes have seen the server behave. */
    ExternalExclusions(ServerInfo server, Expectation expectation, List<Profile> probed) {
        restrictions = server.restrictions();
        guard = new TriggerGuard(
                Arrays.stream(Trigger.values())
                        .filter(trigger -> trigger.harm() != Trigger.Harm.LOST_IN_MIGRATION)
                        .filter(trigger -> server.fidelity().isRedisDerived() && mayHarm(trigger, server, expectation))
                        .collect(toSet()),
                Stream.concat(Stream.of(Profile.of(server.release())), probed.stream())
                        .flatMap(profile -> Stream.of(profile, profile.withoutDefects()))
                        .collect(toSet()));
        ScriptAdapter adapter = new ScriptAdapter(server, this);
        expectation.cases().stream()
                .filter(stored ->
                        isShared() && stored.isOfFault() && stored.trigger().isEmpty())
                // A case that names no release is one that fuzzing has filed, most likely from this server.
                .filter(stored -> stored.known().contains(server.release())
                        || stored.known().ranges().isEmpty()
                        || expectation.baseline().contains(stored))
                .filter(stored -> adapter.obstacle(stored.script()).isEmpty())
                .forEach(this::avoidLastStepOf);
    }

    /** A snapshot may be loaded by a later release than the one that wrote it, and a fork may have any defect. */
    private static boolean mayHarm(Trigger trigger, ServerInfo server, Expectation expectation) {
        return trigger.harm() == Trigger.Harm.UNLOADABLE
                || !Profile.covers(server.name())
                || expectation.cases().stream()
                        .filter(stored -> stored.trigger().equals(Optional.of(trigger)))
                        .anyMatch(stored -> stored.known().contains(server.release())
                                || expectation
                                        .release()
                                        .filter(stored.known()::contains)
                                        .isPresent());
    }

    /** A user's case names no trigger, so every step like the one that crashed is kept away. */
    private void avoidLastStepOf(Case stored) {
        List<Step> steps = stored.script().steps();
        Step last = steps.get(stored.step().orElse(steps.size() - 1));
        StepPattern pattern = StepPattern.of(last);
        if (last instanceof Step.Command && !pattern.isSetUp()) {
            crashing.put(pattern, pattern + ": not sent, since " + stored.id() + " crashes this server");
        }
    }

    @Override
    public Script without(Script script, Suppressions log) {
        List<Step> allowed = new ArrayList<>();
        for (Step step : withoutForbiddenFlush(script).steps()) {
            objection(step).ifPresentOrElse(why -> log.leaveOut(why, step), () -> allowed.add(step));
        }
        return guard.without(script.withSteps(allowed), log);
    }

    @Override
    public Optional<String> obstacle(Script script) {
        Script sent = withoutForbiddenFlush(script);
        return sent.steps().stream()
                .flatMap(step -> objection(step).stream())
                .findFirst()
                .or(() -> guard.setOffBy(sent).map(TriggerGuard::reason));
    }

    @Override
    public Optional<String> obstacle(Case stored, boolean shouldFail) {
        if (stored.isOfCheck(CheckKind.CRASH)
                && (shouldFail || (isShared() && stored.known().ranges().isEmpty()))) {
            return Optional.of("it would crash a server that xcheck cannot start again");
        }
        return isShared() && shouldFail && stored.harmsLaterScripts()
                ? Optional.of("its harm would outlast it")
                : Optional.empty();
    }

    @Override
    public List<String> reasons() {
        List<String> reasons = new ArrayList<>(crashing.values());
        restrictions.forbidden().forEach((command, why) -> reasons.add(command + ": " + why));
        Arrays.stream(UnsafeCommand.values()).map(UnsafeCommand::reason).forEach(reasons::add);
        guard.triggers().stream().map(TriggerGuard::reason).forEach(reasons::add);
        return reasons;
    }

    private boolean isShared() {
        return restrictions.ownership() == Restrictions.Ownership.SHARED;
    }

    private Script withoutForbiddenFlush(Script script) {
        return restrictions.forbidden().containsKey("FLUSHALL") ? script.withoutFlush() : script;
    }

    private Optional<String> objection(Step step) {
        if (!(step instanceof Step.Command command)) {
            return Optional.empty();
        }
        return Optional.ofNullable(restrictions.forbidden().get(command.name()))
                .map(why -> command.name() + ": " + why)
                .or(() -> UnsafeCommand.of(command).map(UnsafeCommand::reason))
                .or(() -> crashing.keySet().stream()
                        .filter(pattern -> pattern.isWithin(StepPattern.of(step)))
                        .findFirst()
                        .map(crashing::get));
    }
}
