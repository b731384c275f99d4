package dev.xcheck.generate.scenarios;

import static java.util.function.Predicate.not;

import dev.xcheck.generate.builder.Plan;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Step;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Takes the minimal script of a finding to the places that few scripts get to. A state that one part of a server gets
 * wrong is often one that another part has not foreseen either, and by chance it would seldom be copied or migrated.
 */
public final class FollowUpScenario {
    private FollowUpScenario() {}

    /** None for a script that is slow, or that makes a copy in a step. */
    public static Stream<Script> of(Script minimum, Plan plan) {
        if (minimum.usesDatabases()
                || minimum.keys().isEmpty()
                || StateQueries.areCut(minimum)
                || !minimum.steps().stream().allMatch(Step.Command.class::isInstance)) {
            return Stream.empty();
        }
        Stream<Script> copied = Settings.FINAL_CHECKS.stream()
                .filter(plan::can)
                .map(way -> minimum.withSettings((way == RoundTrip.REWRITE
                                ? minimum.settings().with(Settings.RDB_PREAMBLE, "no")
                                : minimum.settings())
                        .withFinalChecks(Set.of(way))));
        return Stream.concat(copied, MigrationScenario.variants(minimum, plan)).filter(not(minimum::equals));
    }
}
