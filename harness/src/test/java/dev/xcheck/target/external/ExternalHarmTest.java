package dev.xcheck.target.external;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.campaign.Runs;
import dev.xcheck.cases.Case;
import dev.xcheck.cases.Expectation;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.Shard;
import dev.xcheck.result.Verdict;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import dev.xcheck.target.Exclusions;
import dev.xcheck.target.OwnersServer;
import dev.xcheck.target.Runner;
import dev.xcheck.target.ServerInfo;
import dev.xcheck.target.Target;
import dev.xcheck.target.TestServers;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing that is known to crash an external server, or to leave its data unloadable, reaches it. */
@Tag("slow")
class ExternalHarmTest {
    private static final ExternalServerOptions WITH_DATA = ExternalServerOptions.CAREFUL.allowingData();

    @Test
    void noSnapshotTakenDuringAGateHoldsAStreamThatCannotBeLoaded() {
        try (OwnersServer owner = new OwnersServer("redis-8.8.0", List.of())) {
            owner.fill();
            List<Script> sent = new ArrayList<>();
            Target external = owner.lend(WITH_DATA);

            RunResult run = Runs.gate(recording(external, sent), Runs.options(1, Shard.WHOLE, true));

            assertThat(run.untested()).anyMatch(line -> line.startsWith("steps in which a trim leaves a node with no"));
            try (Runner own =
                    TestServers.target(TestServers.named("redis-8.8.0")).open()) {
                assertThat(sent)
                        .filteredOn(script -> script.keywords().anyMatch(Set.of("MINID", "ACKED")::contains))
                        .hasSizeGreaterThan(50)
                        .allSatisfy(script -> assertThat(
                                        own.run(restoringAfterEachTrim(script)).fault())
                                .isEmpty());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "XADD s 1 f v; XADD s 2 f v; XDEL s 2; XTRIM s MINID 2",
                "XADD s 1 f v; XADD s 2 f v; XDEL s 2; MULTI; XTRIM s MINID 2; RENAME s t; EXEC",
                "XADD s 1 f v; XSETID s 1 ENTRIESADDED 9223372036854775807; XADD s 2 f v",
                // Only once the record has idled does d take it, and its deletion leave nothing to protect the entry.
                "XADD s 1 f v; XADD s 2 f v; XADD s 3 f v; XGROUP CREATE s g 0; XREADGROUP GROUP g c STREAMS s >; XACK s g 2; XDEL s 3; XCLAIM s g d 1 1; XGROUP DELCONSUMER s g d; XTRIM s MINID 3 ACKED"
            })
    void aPastedScriptThatWouldDoHarmIsNotSent(String steps) {
        try (OwnersServer owner = new OwnersServer("redis-8.8.0", List.of())) {
            owner.fill();
            Case pasted = Case.of("pasted", Script.of(steps.split(";", -1)));

            RunResult run = Runs.on(owner.lend(WITH_DATA), Runs.options(), campaign -> {
                owner.call("CONFIG RESETSTAT");
                return campaign.shrink(pasted);
            });

            assertThat(run.verdict()).isEqualTo(Verdict.NO_VERDICT);
            assertThat(run.doubt().orElseThrow()).contains("unloadable");
            assertThat(owner.session().info("commandstats")).doesNotContainKey("cmdstat_xadd");
        }
    }

    @Test
    void anAclThatForbidsAProbeLeavesItsDefectKnown() {
        assertThat(gateAs("+@all -xsetid -xclaim -config").verdict()).isEqualTo(Verdict.PASS);
        assertThat(gateAs("+@all -xtrim -xdel").verdict()).isEqualTo(Verdict.PASS);
    }

    @Test
    void anAclThatForbidsManyStreamCommandsGivesNoVerdict() {
        RunResult run = gateAs("+@all -xgroup");

        assertThat(run.verdict()).isEqualTo(Verdict.NO_VERDICT);
        assertThat(run.doubt().orElseThrow()).startsWith("the server forbids 6 of the");
    }

    private static RunResult gateAs(String rules) {
        try (OwnersServer owner = new OwnersServer()) {
            owner.call("ACL SETUSER checker on >secret ~* " + rules);
            return Runs.gate(
                    owner.lend("redis://checker:secret@" + owner.address(), ExternalServerOptions.CAREFUL),
                    Runs.options());
        }
    }

    private static Target recording(Target target, List<Script> sent) {
        return new Target() {
            @Override
            public int maxRunners() {
                return 1;
            }

            @Override
            public Runner open() {
                Runner runner = target.open();
                return new Runner() {
                    @Override
                    public ServerInfo server() {
                        return runner.server();
                    }

                    @Override
                    public Trace run(Script script) {
                        sent.add(script);
                        return runner.run(script);
                    }

                    @Override
                    public Exclusions exclusions(Expectation expectation, List<Profile> probed) {
                        return runner.exclusions(expectation, probed);
                    }

                    @Override
                    public void close() {
                        runner.close();
                    }
                };
            }
        };
    }

    private static Script restoringAfterEachTrim(Script script) {
        List<Step> steps = new ArrayList<>();
        for (Step step : script.steps()) {
            steps.add(step);
            if (step instanceof Step.Command command && command.name().matches("XADD|XTRIM")) {
                step.keys().forEach(key -> steps.add(new Step.Restore(key)));
            }
        }
        return script.withSteps(steps);
    }
}
