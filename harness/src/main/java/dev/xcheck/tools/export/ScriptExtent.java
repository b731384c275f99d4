package dev.xcheck.tools.export;

import static java.util.stream.Collectors.toSet;

import dev.xcheck.check.CheckKind;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.syntax.Role;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * The part of a script that an export needs to show its bug.
 *
 * @param script the steps up to the one that shows it, with only those final checks that show it
 * @param needsCluster whether the server must be a node of a cluster
 */
record ScriptExtent(Script script, boolean needsCluster) {
    static ScriptExtent of(Repro repro) {
        Script whole = repro.script();
        Symptom symptom = repro.symptom();
        int last = whole.steps().size() - 1;
        int step = symptom.step().orElse(last);
        Set<RoundTrip> finalChecks = finalChecks(repro, step);
        boolean toTheEnd =
                repro.kind() == SymptomKind.FAULT || (!finalChecks.isEmpty() && !symptom.isOf(CheckKind.PROPAGATION));
        return new ScriptExtent(
                whole.first((toTheEnd ? last : step) + 1)
                        .withSettings(whole.settings().withFinalChecks(finalChecks)),
                whole.needsCluster() && !asksForNoCopy(repro));
    }

    private static Set<RoundTrip> finalChecks(Repro repro, int step) {
        Script script = repro.script();
        Symptom symptom = repro.symptom();
        Set<RoundTrip> all = script.settings().finalChecks();
        if (symptom.check().isEmpty() || repro.kind() == SymptomKind.FAULT) {
            return asksForNoCopy(repro) ? Set.of() : all;
        } else if (symptom.isOf(CheckKind.PROPAGATION) && repro.kind() == SymptomKind.COPY) {
            return Set.of(RoundTrip.REPLICA);
        }
        Predicate<RoundTrip> isChecked = roundTrip -> symptom.isOf(CheckKind.of(roundTrip));
        boolean shownByStep = step < script.steps().size() - 1
                && script.steps().get(step).roundTrip().filter(isChecked).isPresent();
        return shownByStep ? Set.of() : all.stream().filter(isChecked).collect(toSet());
    }

    /**
     * A pasted or recorded script is given every final check for xcheck's own runs, though it is about none of them.
     */
    private static boolean asksForNoCopy(Repro repro) {
        return repro.symptom().check().isEmpty()
                && (!repro.stored().lines().isEmpty()
                        || repro.script().settings().finalChecks().equals(Settings.STANDALONE_CHECKS));
    }

    Set<RoundTrip> finalChecks() {
        return script.settings().finalChecks();
    }

    /** The parameters to set first. One that a step changes starts at its default, or a second run would differ. */
    Map<String, String> config() {
        Map<String, String> config = new TreeMap<>(Settings.DEFAULT_CONFIG);
        config.keySet()
                .retainAll(script.commands()
                        .flatMap(command -> command.words(Role.SETTING).stream())
                        .map(name -> name.chars().toLowerCase(Locale.ROOT))
                        .toList());
        config.putAll(script.settings().config());
        return config;
    }
}
