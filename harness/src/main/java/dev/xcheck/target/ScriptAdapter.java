package dev.xcheck.target;

import dev.xcheck.cases.Case;
import dev.xcheck.check.Suppressions;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.script.Predictions;
import dev.xcheck.script.RequiredCapabilities;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Adapts scripts to what a server allows: they take on its node limits if those cannot be changed, and lose the steps
 * that must not be sent. What is checked, shrunk and filed is the adapted script, so the model stays exact.
 */
public record ScriptAdapter(ServerInfo server, Exclusions exclusions) {

    /** Empty if no step is left, or if it needs a capability that the server lacks. */
    public Optional<Script> adapt(Script script, Suppressions log) {
        Script adapted =
                exclusions.without(withLimits(script.needsCluster() ? ClusterScripts.adapt(script, log) : script), log);
        Optional<String> missing = missingCapability(adapted);
        missing.ifPresent(why -> log.leaveOut("scripts that need what the server lacks: " + why, adapted, 0));
        boolean emptied = adapted.steps().isEmpty() && !script.steps().isEmpty();
        return emptied || missing.isPresent() ? Optional.empty() : Optional.of(adapted);
    }

    /** Why the script would lose a step, or could not run at all. */
    public Optional<String> obstacle(Script script) {
        return missingCapability(script).or(() -> exclusions.obstacle(withLimits(script)));
    }

    /** As for its script. A case that is about node limits, or whose replies depend on them, needs its own limits. */
    public Optional<String> obstacle(Case stored) {
        Script script = stored.script();
        boolean particular = !stored.replies().isEmpty()
                || stored.check().isPresent()
                || !script.settings().config().isEmpty();
        return obstacle(script)
                .or(() -> particular && answersOtherwiseHere(script)
                        ? Optional.of("it needs other node limits than the server's")
                        : Optional.empty());
    }

    /** Whether the case runs with its own settings. If not, a pass does not show that its bug is gone. */
    public boolean keepsSettingsOf(Script script) {
        return withLimits(script).settings().equals(script.settings());
    }

    /** What scripts lose here, and why. */
    public List<String> untested() {
        List<String> lines = new ArrayList<>(exclusions.reasons());
        server.restrictions()
                .nodeLimits()
                .ifPresent(limits -> lines.add(
                        "node limits other than the server's own, which are " + limits.get(Settings.NODE_ENTRIES)
                                + " entries and " + limits.get(Settings.NODE_BYTES) + " bytes"));
        return lines;
    }

    private boolean answersOtherwiseHere(Script script) {
        Profile profile = Profile.of(server.release());
        return !keepsSettingsOf(script)
                && !Predictions.timelessReplies(script, profile)
                        .equals(Predictions.timelessReplies(withLimits(script), profile));
    }

    private Script withLimits(Script script) {
        Map<String, String> config = new HashMap<>(script.settings().config());
        config.putAll(fixedLimits());
        return fixedLimits().isEmpty()
                ? script
                : script.withSettings(new Settings(config, script.settings().finalChecks()));
    }

    private Optional<String> missingCapability(Script script) {
        Optional<String> inCluster = script.needsCluster() ? ClusterScripts.obstacle(script) : Optional.empty();
        if (inCluster.isPresent() || server.missing().isEmpty()) {
            return inCluster;
        }
        Settings toSet = script.settings();
        for (String fixed : fixedLimits().keySet()) {
            toSet = toSet.without(fixed);
        }
        return RequiredCapabilities.of(script.withSettings(toSet)).stream()
                .flatMap(capability -> Stream.ofNullable(server.missing().get(capability)))
                .findFirst();
    }

    private Map<String, String> fixedLimits() {
        return server.restrictions().nodeLimits().orElse(Map.of());
    }
}
