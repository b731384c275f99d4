package dev.xcheck.generate.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.generate.builder.Plan;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.script.Capability;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.syntax.CommandSpecs;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class FollowUpScenarioTest {
    private static final Script MINIMUM = Script.of("XADD s 1-0 f v", "XDEL s 1-0");

    @Test
    void takesAMinimumToEachCopyThatThePlanAllowsAndToNoOther() {
        Set<RoundTrip> allowed = Set.of(RoundTrip.REPLICA, RoundTrip.REWRITE, RoundTrip.MIGRATE);
        List<Script> scripts = FollowUpScenario.of(MINIMUM, plan(allowed)).toList();
        assertThat(scripts.stream().flatMap(script -> script.settings().finalChecks().stream()))
                .hasSameElementsAs(allowed);
        assertThat(scripts)
                .allSatisfy(script -> assertThat(script.first(2).steps()).isEqualTo(MINIMUM.steps()));
        assertThat(scripts).anySatisfy(script -> assertThat(script.lines()).endsWith("DEL s"));
    }

    @Test
    void leavesAMinimumThatWaitsAlone() {
        assertThat(FollowUpScenario.of(Script.of("XADD s 1-0 f v", "!wait 3000"), plan(EnumSet.allOf(RoundTrip.class))))
                .isEmpty();
    }

    private static Plan plan(Set<RoundTrip> roundTrips) {
        return new Plan(
                Profile.intended(),
                CommandSpecs.names(),
                Set.of(Protocol.RESP2),
                EnumSet.allOf(Capability.class),
                roundTrips,
                true);
    }
}
