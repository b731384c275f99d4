package dev.xcheck.check.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.check.Difference;
import dev.xcheck.generate.Generator;
import dev.xcheck.generate.builder.Plan;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.script.Capability;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.Script;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.CommandSpecs;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/**
 * A copy may differ from its original as the model predicts. So without defects, the model must predict no loss of
 * data.
 */
class ExpectedCopiesTest {
    private static final Profile INTENDED = Profile.named("redis-8.8.0").withoutDefects();

    /** What a read of a consumer's history, or one that finds nothing, changes without being passed on. */
    private static final Set<String> BY_DESIGN = Set.of("seen-time", "delivery-time", "delivery-count");

    @Test
    void aReplicaOfTheIntendedModelLosesOnlyWhatIsNotPassedOnByDesign() {
        Plan plan = new Plan(
                INTENDED,
                CommandSpecs.names(),
                Set.of(Protocol.RESP2),
                Set.of(Capability.BLOCKING, Capability.UNBLOCK, Capability.EXACT_TIMES),
                Set.of(),
                false);
        for (int index = 0; index < 600; index++) {
            Script script = Generator.script(plan, 1, index);
            ModelRunner primary = new ModelRunner(script, INTENDED);
            ModelRunner replica = primary.copy();
            for (Step step : script.steps()) {
                primary.play(step, () -> 1_800_000_000_000L)
                        .propagated()
                        .forEach(words -> replica.model().replay(words, 1_800_000_000_000L));
            }
            for (List<Bytes> query : StateQueries.whole(script.keys())) {
                assertThat(Difference.betweenDumps(primary.read(query, 0), replica.read(query, 0)))
                        .as("script %d:%n%s", index, script)
                        .allMatch(difference -> BY_DESIGN.contains(difference.field()));
            }
        }
    }
}
