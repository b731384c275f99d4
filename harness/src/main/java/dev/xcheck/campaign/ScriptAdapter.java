package dev.xcheck.campaign;

import static java.util.stream.Collectors.toSet;

import dev.xcheck.finding.Case;
import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.StepPattern;
import dev.xcheck.finding.Suppressions;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Trigger;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Fidelity;
import dev.xcheck.script.Predictions;
import dev.xcheck.script.RequiredCapabilities;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Step;
import dev.xcheck.target.Restrictions;
import dev.xcheck.target.Restrictions.Ownership;
import dev.xcheck.target.ServerInfo;
import dev.xcheck.target.lent.UnsafeCommand;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Fits scripts to what a server allows: they take on its node limits if those cannot be changed, and lose the steps
 * that must not be sent. What is judged, shrunk and filed is the fitted script, so the model stays exact.
 */
final class ScriptAdapter {
    private static final String FLUSHALL = "FLUSHALL";

    private final ServerInfo server;
    private final Restrictions restrictions;

    /** Filled before any script runs. */
    private final Map<StepPattern, String> crashing = new LinkedHashMap<>();

    private volatile TriggerGuard guard = TriggerGuard.NONE;

    ScriptAdapter(ServerInfo server) {
        this.server = server;
        this.restrictions = server.restrictions();
    }

    /** Keeps a lent server clear of what is known to harm it, in any script and whatever the server is held to. */
    void protect(RunOptions.Expectation expectation) {
        if (restrictions.ownership() != Ownership.STARTED && server.fidelity() == Fidelity.EXACT) {
            Profile ofRelease = Profile.of(server.release());
            guard = new TriggerGuard(
                    Arrays.stream(Trigger.values())
                            .filter(trigger -> mayHarm(trigger, expectation))
                            .collect(toSet()),
                    Set.copyOf(List.of(ofRelease, ofRelease.withoutDefects())));
        }
        avoidCrashesOf(expectation);
    }

    /** A snapshot may be loaded by a later release than the one that wrote it, and a fork may have any defect. */
    private boolean mayHarm(Trigger trigger, RunOptions.Expectation expectation) {
        boolean fork = Profile.lines().stream().noneMatch(line -> line.product().equals(server.name()));
        return trigger.harm() == Trigger.Harm.UNLOADABLE
                || fork
                || expectation.cases().stream()
                        .filter(stored -> stored.trigger().equals(Optional.of(trigger)))
                        .anyMatch(stored -> stored.known().contains(server.release())
                                || expectation
                                        .release()
                                        .filter(stored.known()::contains)
                                        .isPresent());
    }

    /** The guard plays scripts under what the probes have shown, too. */
    void probed(Profile profile) {
        Set<Profile> profiles = new HashSet<>(guard.profiles());
        profiles.addAll(List.of(profile, profile.withoutDefects()));
        guard = new TriggerGuard(guard.triggers(), profiles);
    }

    /** A user's case names no trigger, so there every step like its last is kept away. */
    private void avoidCrashesOf(RunOptions.Expectation expectation) {
        if (restrictions.ownership() != Ownership.SHARED) {
            return;
        }
        for (Case stored : expectation.cases()) {
            // A case that names no release is one that fuzzing has filed, most likely from this server.
            boolean known = stored.known().contains(server.release())
                    || stored.known().ranges().isEmpty()
                    || expectation.baseline().contains(stored);
            if (known
                    && stored.trigger().isEmpty()
                    && stored.check()
                            .filter(Set.of(CheckKind.CRASH, CheckKind.HANG)::contains)
                            .isPresent()
                    && obstacle(stored.script()).isEmpty()) {
                List<Step> steps = stored.script().steps();
                Step last = steps.get(stored.step().orElse(steps.size() - 1));
                StepPattern pattern = StepPattern.of(last);
                if (last instanceof Step.Command && !pattern.isSetUp()) {
                    crashing.put(pattern, pattern + ": not sent, since " + stored.id() + " crashes this server");
                }
            }
        }
    }

    /** Empty if no step is left, or if it needs an ability that the server lacks. */
    Optional<Script> fit(Script script, Suppressions log) {
        Script fitted = adapt(script);
        if (restrictions.ownership() != Ownership.STARTED) {
            List<Step> allowed = new ArrayList<>();
            for (Step step : fitted.steps()) {
                objection(step).ifPresentOrElse(why -> log.leaveOut(why, step), () -> allowed.add(step));
            }
            fitted = guard.without(fitted.withSteps(allowed), log);
        }
        Optional<String> missing = missingAbility(fitted);
        if (missing.isPresent()) {
            log.leaveOut("scripts that need what the server lacks: " + missing.get(), fitted, 0);
        }
        boolean emptied = fitted.steps().isEmpty() && !script.steps().isEmpty();
        return emptied || missing.isPresent() ? Optional.empty() : Optional.of(fitted);
    }

    /** Why the script would lose a step, or could not run at all. */
    Optional<String> obstacle(Script script) {
        Script adapted = adapt(script);
        return missingAbility(adapted)
                .or(() -> adapted.steps().stream()
                        .flatMap(step -> objection(step).stream())
                        .findFirst())
                .or(() -> guard.setOffBy(adapted).map(TriggerGuard::reason));
    }

    /** As for its script; and a case that is about node limits, or records replies that hang on them, needs its own. */
    Optional<String> obstacle(Case stored) {
        Script script = stored.script();
        boolean particular = !stored.replies().isEmpty()
                || stored.check().isPresent()
                || !script.settings().config().isEmpty();
        return obstacle(script)
                .or(() -> particular && answersOtherwiseHere(script)
                        ? Optional.of("it needs other node limits than the server's")
                        : Optional.empty());
    }

    /** If not, that a script passes does not show that its bug is gone. */
    boolean keepsSettingsOf(Script script) {
        return withLimits(script).settings().equals(script.settings());
    }

    /** What scripts lose here, and why. */
    List<String> untested() {
        List<String> lines = new ArrayList<>();
        restrictions.forbidden().forEach((command, why) -> lines.add(command + ": " + why));
        restrictions
                .nodeLimits()
                .ifPresent(limits -> lines.add("node limits other than the server's own, which are "
                        + limits.get(Settings.NODE_ENTRIES) + " entries and " + limits.get(Settings.NODE_BYTES)
                        + " bytes"));
        if (restrictions.ownership() != Ownership.STARTED) {
            Arrays.stream(UnsafeCommand.values()).map(UnsafeCommand::reason).forEach(lines::add);
        }
        lines.addAll(crashing.values());
        guard.triggers().stream().map(TriggerGuard::reason).forEach(lines::add);
        return lines;
    }

    private boolean answersOtherwiseHere(Script script) {
        Profile profile = Profile.of(server.release());
        return !keepsSettingsOf(script)
                && !Predictions.of(script, profile).equals(Predictions.of(withLimits(script), profile));
    }

    /** Keeps every step at its index. To a script, deleting its own keys is as good as flushing. */
    private Script adapt(Script script) {
        if (!restrictions.forbidden().containsKey(FLUSHALL)) {
            return withLimits(script);
        }
        List<Bytes> delete = Stream.concat(Stream.of(Bytes.of("DEL")), script.keys().stream())
                .toList();
        return withLimits(script)
                .withSteps(script.steps().stream()
                        .map(step -> step instanceof Step.Command command
                                        && command.name().equals(FLUSHALL)
                                        && delete.size() > 1
                                ? command.withWords(delete)
                                : step)
                        .toList());
    }

    private Script withLimits(Script script) {
        Settings settings = script.settings();
        for (Map.Entry<String, String> limit :
                restrictions.nodeLimits().orElse(Map.of()).entrySet()) {
            settings = settings.with(limit.getKey(), limit.getValue());
        }
        return script.withSettings(settings);
    }

    private Optional<String> objection(Step step) {
        return restrictions
                .against(step)
                .or(() -> crashing.keySet().stream()
                        .filter(pattern -> pattern.isWithin(StepPattern.of(step)))
                        .findFirst()
                        .map(crashing::get));
    }

    private Optional<String> missingAbility(Script adapted) {
        if (server.missing().isEmpty()) {
            return Optional.empty();
        }
        Settings toSet = adapted.settings();
        for (String fixed : restrictions.nodeLimits().orElse(Map.of()).keySet()) {
            toSet = toSet.without(fixed);
        }
        return RequiredCapabilities.of(adapted.withSettings(toSet)).stream()
                .flatMap(capability -> Stream.ofNullable(server.missing().get(capability)))
                .findFirst();
    }
}
