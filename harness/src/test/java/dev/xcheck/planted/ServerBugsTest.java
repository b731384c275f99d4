package dev.xcheck.planted;

import static dev.xcheck.planted.ServerBug.in82;
import static dev.xcheck.planted.ServerBug.in88;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.xcheck.campaign.BaselineUpdate;
import dev.xcheck.campaign.Budget;
import dev.xcheck.campaign.Campaign;
import dev.xcheck.campaign.RunOptions;
import dev.xcheck.campaign.Runs;
import dev.xcheck.cases.Baseline;
import dev.xcheck.cases.Case;
import dev.xcheck.cases.Corpus;
import dev.xcheck.check.CheckKind;
import dev.xcheck.check.ExactFidelity;
import dev.xcheck.check.Fidelity;
import dev.xcheck.check.Mismatch;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.oracle.CheckScope;
import dev.xcheck.oracle.Checkers;
import dev.xcheck.result.Finding;
import dev.xcheck.result.RunListener;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.Verdict;
import dev.xcheck.script.Script;
import dev.xcheck.target.Runner;
import dev.xcheck.target.Target;
import dev.xcheck.target.Workers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.TestAbortedException;

/** The gate fails on a stock server with one bug planted in it. */
@Tag("planted")
class ServerBugsTest {
    /** A gate that stops early spends most of its time on the waits in the corpus, and on timeouts. */
    private static final int GATES_AT_ONCE = 5;

    private static final Script HARM_TO_ANOTHER_KEY =
            Script.of("XGROUP CREATE s g 0 MKSTREAM", "XGROUP CREATE t g 0 MKSTREAM", "XAUTOCLAIM t g c 0 0");

    private static PlantedModule module;

    @TempDir
    Path out;

    @BeforeAll
    static void compileTheModule(@TempDir Path folder) throws IOException, InterruptedException {
        module = PlantedModule.compile(folder);
    }

    @TestFactory
    List<DynamicTest> passesWithTheModuleAndNoBug() {
        return concurrently(Stream.of(in82(""), in88("")), server -> Gates.assertPasses(server, Budget.GATE));
    }

    /** Otherwise the gate might fail on the way in which a bug is planted, and miss the bug. */
    @TestFactory
    List<DynamicTest> passesWhenTheModuleOnlyCallsTheRealCommand() {
        return concurrently(
                Stream.of(
                        in88("on XADD * * * * also PING"),
                        in82("on XINFO STREAM * increment no-such-field"),
                        in82("on BGREWRITEAOF before PING")),
                server -> Gates.assertPasses(server, Runs.SMALL));
    }

    @TestFactory
    List<DynamicTest> failsOnABugThatItOnceMissed() {
        return failsOnEach(ServerBugs.onceMissed());
    }

    @TestFactory
    List<DynamicTest> failsOnACommandThatIsLostOrAlteredOnItsWayToAReplica() {
        return failsOnEach(ServerBugs.inReplication());
    }

    /** A gate stops at its first finding, which a real replica or AOF could otherwise give. */
    @TestFactory
    Stream<DynamicTest> failsOnASideEffectUnderItsOwnCheck() {
        RunOptions withoutCopies = Runs.options(CheckScope.EVERYTHING.withChecks(Stream.of(CheckKind.values())
                .filter(check -> check.roundTrip().isEmpty() && check != CheckKind.UPGRADE)
                .collect(toSet())));
        AtomicInteger gates = new AtomicInteger();
        return ServerBugs.inSideEffects().entrySet().stream()
                .flatMap(bugs -> concurrently(
                        BugSample.of(bugs.getValue().stream()),
                        server -> assertThat(Gates.assertFails(
                                                server,
                                                withoutCopies,
                                                Budget.GATE,
                                                out.resolve("gate-" + gates.incrementAndGet()))
                                        .findings())
                                .filteredOn(finding -> finding.status().isUnexcused())
                                .extracting(finding -> finding.signature().check())
                                .contains(bugs.getKey()))
                        .stream());
    }

    @TestFactory
    List<DynamicTest> failsOnABugInExpiryOrInAScript() {
        return failsOnEach(ServerBugs.inExpiryAndScripts());
    }

    @TestFactory
    List<DynamicTest> failsOnABugInAnotherDatabaseAfterATakeoverOrInACluster() {
        return failsOnEach(ServerBugs.inOtherPlaces());
    }

    @TestFactory
    List<DynamicTest> failsOnABugThatTakesTimeSizeOrALoad() {
        return failsOnEach(Stream.of(
                        ServerBugs.inTimers(),
                        ServerBugs.afterLoads(),
                        ServerBugs.inLargeStreams(),
                        ServerBugs.inSyntax())
                .flatMap(bugs -> bugs));
    }

    @TestFactory
    List<DynamicTest> failsOnATrialThatHangsOrExits() {
        return failsOnEach(ServerBugs.inTrials());
    }

    @TestFactory
    List<DynamicTest> failsOnASecondBugBesideAKnownDefect() {
        return failsOnEach(ServerBugs.besideKnownDefects().map(Named::getPayload));
    }

    @Test
    void aShortGateFailsOnAFieldThatIsAlwaysWrong() {
        Target server = module.serverWith(in82("after XADD on XINFO STREAM * increment radix-tree-nodes"));

        Gates.assertFails(server, Runs.options(), new Budget(1, 8, Optional.empty()), out);
    }

    /** Scripts that share a pipeline dump such a key only before its next use. */
    @Test
    void theGateBlamesHarmToAKeyOnTheStepThatDoesNotNameIt() {
        assertThat(minimaWithHarmToAnotherKey(campaign -> campaign.gate(Budget.GATE)))
                .containsOnly(HARM_TO_ANOTHER_KEY);
    }

    @Test
    void soDoesTheShrinkingOfAScriptWithManyKeys() {
        Script script = Script.of(Stream.concat(
                        Stream.of("abcdefghst".split("")).map(key -> "XGROUP CREATE " + key + " g 0 MKSTREAM"),
                        Stream.of("XAUTOCLAIM t g c 0 0", "XLEN a", "XADD s 1-0 f v", "XLEN b"))
                .toArray(String[]::new));

        assertThat(minimaWithHarmToAnotherKey(campaign -> campaign.shrink(Case.of("many keys", script))))
                .containsOnly(HARM_TO_ANOTHER_KEY);
    }

    private static Stream<Script> minimaWithHarmToAnotherKey(Function<Campaign, RunResult> run) {
        Target server = module.serverWith(in82("on XAUTOCLAIM t * * * * also XGROUP CREATECONSUMER s g stray"));
        RunOptions options = Runs.options(CheckScope.EVERYTHING.withChecks(Set.of(CheckKind.REPLY, CheckKind.STATE)));
        return Runs.on(server, options, run).findings().stream()
                .filter(finding -> finding.status().isUnexcused())
                .map(Finding::script);
    }

    @Test
    void aCaseAboutOneBugToleratesOnlyTheSideEffectsOfKnownDefects() {
        List<Case> cases = Corpus.bundled().stream()
                .filter(stored -> stored.id().equals("acked-after-destroy"))
                .toList();
        Function<String, Verdict> verdictWith =
                bug -> Runs.on(module.serverWith(in82(bug)), Runs.options(), campaign -> campaign.replay(cases))
                        .verdict();

        assertThat(verdictWith.apply("")).isEqualTo(Verdict.PASS);
        assertThat(verdictWith.apply("on XGROUP DESTROY * * mute")).isEqualTo(Verdict.FAIL);
    }

    @Test
    void aNewerReleaseMaySendANewNotificationButNoSurplusOldOne() {
        ExactFidelity newer = new ExactFidelity(false, true);

        assertThat(eventsOfXlenSending("xlen", newer)).isEmpty();
        assertThat(eventsOfXlenSending("xtrim", newer)).containsExactly("XLEN sends a surplus xtrim notification");
        assertThat(eventsOfXlenSending("xlen", ExactFidelity.PLAIN))
                .containsExactly("XLEN sends a surplus xlen notification");
    }

    private static List<String> eventsOfXlenSending(String event, Fidelity fidelity) {
        try (Runner server =
                module.serverWith(in88("on XLEN * notify " + event + " 1")).open()) {
            return new Checkers(Set.of(CheckKind.REPLY, CheckKind.EVENTS), fidelity)
                            .check(server.run(Script.of("XADD s 1-0 f v", "XLEN s")), Profile.named("redis-8.8.0"))
                            .mismatches()
                            .stream()
                            .map(Mismatch::title)
                            .toList();
        }
    }

    @Test
    void aBaselineForLargeIdsDoesNotExcuseTheSameBugForAllIds(@TempDir Path folder) {
        Baseline baseline = Baseline.openOrEmpty(folder);
        RunOptions options = Runs.options();
        Target forLargeIds = module.serverWith(in82("on XRANGE inclusive 4294967296"));
        try (Workers workers = new Workers(forLargeIds, options.jobs())) {
            RunResult accepted = BaselineUpdate.run(workers, options, Budget.GATE, baseline, RunListener.SILENT);
            assertThat(accepted.verdict()).isEqualTo(Verdict.PASS);
        }
        assertThat(baseline.save().written()).isPositive();

        Target forAllIds = module.serverWith(in82("on XRANGE inclusive 0"));

        Gates.assertFails(forAllIds, options.withBaseline(Baseline.open(folder)), Budget.GATE, out);
    }

    private List<DynamicTest> failsOnEach(Stream<ServerBug> bugs) {
        AtomicInteger gates = new AtomicInteger();
        return concurrently(
                BugSample.of(bugs),
                server -> Gates.assertFails(
                        server, Runs.options(), Budget.GATE, out.resolve("gate-" + gates.incrementAndGet())));
    }

    /** Starts the checks now. Each test waits for its own, and names its bug, which Surefire's report would not. */
    private static List<DynamicTest> concurrently(Stream<ServerBug> bugs, Consumer<Target> check) {
        ExecutorService threads = Executors.newFixedThreadPool(GATES_AT_ONCE);
        List<DynamicTest> tests = bugs.map(bug -> {
                    Future<?> result = threads.submit(() -> check.accept(module.serverWith(bug)));
                    return dynamicTest(bug.toString(), () -> await(bug, result));
                })
                .toList();
        threads.shutdown();
        return tests;
    }

    private static void await(ServerBug bug, Future<?> result) throws InterruptedException {
        try {
            result.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof TestAbortedException skipped) {
                throw skipped;
            }
            throw new AssertionError(bug + ": " + e.getCause(), e.getCause());
        }
    }
}
