package dev.xcheck.tools.export;

import dev.xcheck.cases.Case;
import dev.xcheck.check.CheckKind;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.Role;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The part of a case that an export needs to show its difference.
 *
 * @param config the parameters to set first
 * @param steps those up to the one that shows it. In one database, FLUSHALL has become a DEL of the script's keys
 * @param finalChecks the copies to compare after the last of them
 */
record CaseExtent(Map<String, String> config, List<Step> steps, Set<RoundTrip> finalChecks) {
    static CaseExtent of(Case stored) {
        Script script = stored.script();
        Optional<RoundTrip> roundTrip = stored.check().flatMap(CheckKind::roundTrip);
        Set<RoundTrip> finalChecks = stored.check().isEmpty() || stored.isOfFault()
                ? script.settings().finalChecks()
                : roundTrip.filter(Settings.FINAL_CHECKS::contains).map(Set::of).orElse(Set.of());
        int last = script.steps().size() - 1;
        int shown = finalChecks.isEmpty() && !stored.isOfFault() ? stored.step().orElse(last) : last;
        List<Step> steps = (script.usesDatabases() ? script : script.withoutFlush())
                .first(shown + 1)
                .steps();
        // A parameter that a step changes starts at its default, or a second run would differ from the first.
        Map<String, String> config = new TreeMap<>(Settings.DEFAULT_CONFIG);
        config.keySet()
                .retainAll(script.first(shown + 1)
                        .commands()
                        .flatMap(command -> command.words(Role.SETTING).stream())
                        .map(name -> name.chars().toLowerCase(Locale.ROOT))
                        .toList());
        config.putAll(script.settings().config());
        return new CaseExtent(config, steps, finalChecks);
    }
}
