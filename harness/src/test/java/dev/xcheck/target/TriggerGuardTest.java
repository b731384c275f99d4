package dev.xcheck.target;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.check.Suppressions;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Trigger;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TriggerGuardTest {
    @Test
    void dropsAStepThatWouldCorruptOnlyTheReplica() {
        Script alone = Script.of(
                "XADD s 5-0 f v",
                "XADD s 7-0 f v",
                "XDEL s 7-0",
                "XTRIM s MINID 7-0",
                "XTRIM s MINID 8-0",
                "XSETID s 7-0 MAXDELETEDID 1-0",
                "XSETID s 1-0",
                "XADD s 2-0 f v",
                "XLEN s");
        TriggerGuard guard = new TriggerGuard(Set.of(Trigger.ENTRY_OUT_OF_ORDER), Set.of(Profile.named("redis-8.8.0")));

        assertThat(guard.setOffBy(alone)).isEmpty();
        assertThat(guard.without(Traces.withFinalChecks(alone, RoundTrip.REPLICA), new Suppressions())
                        .steps())
                .hasSize(alone.steps().size() - 1)
                .doesNotContain(alone.steps().get(7));
    }

    /** One node holds both entries when the file is replayed, so there the trim leaves a node with no live entry. */
    @Test
    void followsTheDataThatATakeoverLeaves() {
        Script script = Script.of(
                "CONFIG SET stream-node-max-entries 1",
                "XADD s 1-0 f v",
                "XADD s 2-0 f v",
                "CONFIG SET stream-node-max-entries 100",
                "XDEL s 2-0",
                "XTRIM s MINID 2-0",
                "!kill");
        TriggerGuard guard = new TriggerGuard(Set.of(Trigger.EMPTIED_NODE), Set.of(Profile.named("redis-8.8.0")));

        assertThat(guard.setOffBy(script.first(6))).isEmpty();
        assertThat(guard.setOffBy(script)).contains(Trigger.EMPTIED_NODE);
    }
}
