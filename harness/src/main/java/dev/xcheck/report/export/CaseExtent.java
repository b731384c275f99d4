package dev.xcheck.report.export;

import dev.xcheck.finding.Case;
import dev.xcheck.finding.CheckKind;
import dev.xcheck.script.Role;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Step;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * As much of a case as it takes to show its difference.
 *
 * @param config the parameters to set first
 * @param steps those up to the one that shows it. FLUSHALL has become a DEL of the script's keys
 * @param endings the copies to compare after the last of them
 */
record CaseExtent(Map<String, String> config, List<Step> steps, Set<RoundTrip> endings) {
    static CaseExtent of(Case stored, OwnKeys keys) {
        Script script = stored.script();
        Optional<RoundTrip> roundTrip = stored.check().flatMap(CheckKind::roundTrip);
        Set<RoundTrip> finalChecks = stored.check().isEmpty() || ReproPlan.isFault(stored)
                ? script.settings().finalChecks()
                : roundTrip.filter(Settings.FINAL_CHECKS::contains).map(Set::of).orElse(Set.of());
        int last = script.steps().size() - 1;
        int shown = finalChecks.isEmpty() && !ReproPlan.isFault(stored)
                ? stored.step().orElse(last)
                : last;
        List<Step> steps = script.steps().stream()
                .limit(shown + 1L)
                .map(keys::withoutFlush)
                .toList();
        // A parameter that a step changes starts at its default, or a second run would differ from the first.
        Map<String, String> config = new TreeMap<>(Settings.DEFAULT_CONFIG);
        config.keySet().retainAll(parametersOf(steps));
        config.putAll(script.settings().config());
        return new CaseExtent(config, steps, finalChecks);
    }

    private static List<String> parametersOf(List<Step> steps) {
        return steps.stream()
                .flatMap(step ->
                        step instanceof Step.Command command ? command.words(Role.SETTING).stream() : Stream.empty())
                .map(name -> name.chars().toLowerCase(Locale.ROOT))
                .toList();
    }
}
