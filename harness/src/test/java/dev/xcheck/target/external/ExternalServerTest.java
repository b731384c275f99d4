package dev.xcheck.target.external;

import static dev.xcheck.target.Traces.replies;
import static dev.xcheck.target.Traces.script;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.xcheck.campaign.Budget;
import dev.xcheck.campaign.Runs;
import dev.xcheck.cases.BaselineLock;
import dev.xcheck.cases.Case;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.result.Finding;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.Shard;
import dev.xcheck.result.Verdict;
import dev.xcheck.script.BadInputException;
import dev.xcheck.script.Capability;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Trace;
import dev.xcheck.target.NoServerException;
import dev.xcheck.target.OwnersServer;
import dev.xcheck.target.Runner;
import dev.xcheck.target.Target;
import dev.xcheck.target.Traces;
import dev.xcheck.target.resp.Connection;
import dev.xcheck.target.resp.Pipeline;
import dev.xcheck.target.resp.Pipelining;
import dev.xcheck.target.resp.Polling;
import dev.xcheck.target.resp.ServerFaultException;
import dev.xcheck.target.run.ServerSession;
import dev.xcheck.target.run.ServerTarget;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExternalServerTest {
    private static final ExternalServerOptions WITH_DATA = ExternalServerOptions.CAREFUL.allowingData();
    private static final ExternalServerOptions DISPOSABLE = ExternalServerOptions.CAREFUL.asDisposable();
    private static final String NO_CONFIG = "--rename-command CONFIG \"\"";

    @Test
    void aDisposableServerGetsItsParametersBack() {
        try (OwnersServer owner = new OwnersServer("--stream-node-max-entries 7")) {
            Map<String, String> before = owner.session().parameters().read();
            try (Runner runner = owner.lend(DISPOSABLE).open()) {
                assertThat(runner.server().missing())
                        .containsOnlyKeys(
                                Capability.RESTART,
                                Capability.AOF,
                                Capability.REPLICA,
                                Capability.DEFRAG,
                                Capability.SCRIPTING,
                                Capability.EVENTS,
                                Capability.INVALIDATION,
                                Capability.PROPAGATION,
                                Capability.KEYS,
                                Capability.MEMORY,
                                Capability.CLUSTER,
                                Capability.ATOMIC_MIGRATION,
                                Capability.SLOT_STATS,
                                Capability.FUNCTIONS,
                                Capability.DATABASES);
                assertThat(replies(runner.run(
                                script("CONFIG SET stream-node-max-bytes 500", "FLUSHALL", "XADD s 1-0 f v"))))
                        .containsExactly("OK", "OK", "1-0");
            }
            assertThat(owner.session().parameters().read()).isEqualTo(before);
            assertThat(owner.keyspace()).isEmpty();
        }
    }

    @Test
    void evenADisposableServerKeepsItsDataThroughAUsersFlush() {
        try (OwnersServer owner = new OwnersServer()) {
            owner.fill();
            Map<String, Reply> before = owner.keyspace();
            Case pasted = new Case(
                    "pasted",
                    Map.of(),
                    Script.of("XADD s 5-0 f v", "FLUSHALL", "XLEN s"),
                    Map.of(1, List.of("OK"), 2, List.of("(integer) 0")));

            RunResult run = Runs.on(
                    owner.lend(DISPOSABLE.allowingData()), Runs.options(), campaign -> campaign.replayAlone(pasted));

            assertThat(run.findings()).isEmpty();
            assertThat(run.stats().completed()).isOne();
            assertThat(owner.keyspace()).isEqualTo(before);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "5"})
    void refusesAServerThatHoldsKeysInAnyDatabase(String database) {
        try (OwnersServer owner = new OwnersServer()) {
            owner.call("SELECT " + database);
            owner.call("SET precious 1");
            assertThatExceptionOfType(BadInputException.class)
                    .isThrownBy(owner.lend(DISPOSABLE)::open)
                    .withMessageContainingAll("holds keys", "--allow-data");
            assertThat(owner.keyspace()).containsOnlyKeys("precious");
        }
    }

    @Test
    void keepsToTheDatabaseOfTheUrl() {
        try (OwnersServer owner = new OwnersServer()) {
            owner.call("CONFIG SET notify-keyspace-events EA");
            try (Connection listener = owner.session().connect();
                    Runner runner = owner.lend("redis://" + owner.address() + "/3", ExternalServerOptions.CAREFUL)
                            .open()) {
                new Pipeline(listener, Pipelining.PIPELINED).call("PSUBSCRIBE", "*:xadd");
                runner.run(script("XADD s 1-0 f v", "@1 XADD s 2-0 f v"));
                assertThat(List.of(listener.read(), listener.read()))
                        .allMatch(event -> Pipeline.text(event.items().get(2)).equals("__keyevent@3__:xadd"));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"+@all -@dangerous", "+@stream +del +time +ping +hello -xsetid"})
    void whatAnAclForbidsIsUntested(String commands) {
        try (OwnersServer owner = new OwnersServer("--stream-node-max-entries 9")) {
            owner.call("ACL SETUSER checker on >secret ~{xcheck-* " + commands);
            String url = "redis://checker:secret@" + owner.address();
            assertThatExceptionOfType(BadInputException.class)
                    .isThrownBy(owner.lend(url, DISPOSABLE)::open)
                    .withMessageContaining("may hold keys");

            RunResult run = passingGate(owner.lend(url, DISPOSABLE.allowingData()));

            assertThat(run.server().version())
                    .isEqualTo(owner.session().info("server").get("redis_version"));
            assertThat(run.untested())
                    .anyMatch(line -> line.startsWith("blocking, unblock: "))
                    .anyMatch(line -> line.contains("9 entries and 4096 bytes"));
            assertThat(run.untested().contains("XSETID: the server forbids it"))
                    .isEqualTo(commands.contains("-xsetid"));
            assertThat(Traces.brief(owner.call("ACL LOG 128"))).doesNotContain("reason key");
        }
    }

    @Test
    void saysWhichKeysAnAclMustGrant() {
        try (OwnersServer owner = new OwnersServer()) {
            owner.call("ACL SETUSER app on >secret ~app:* +@all");
            assertThatExceptionOfType(NoServerException.class)
                    .isThrownBy(owner.lend("redis://app:secret@" + owner.address(), WITH_DATA)::open)
                    .withMessageContaining("~{xcheck-*");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "100, 4096, 100, 4096",
        "7, 300, 7, 300",
        "2, 70000, 2, 70000",
        "1000, 0, 1000, 0",
        "0, 4096, 0, 4096",
        "0, 0, 0, 0",
        // One limit hides the other.
        "1, 300, 1, 4096",
        "50, 5, 1, 4096",
        "50, 60, 100, 60"
    })
    void measuresNodeLimitsWithoutConfig(String entries, String bytes, String foundEntries, String foundBytes) {
        try (OwnersServer owner = new OwnersServer(
                        NO_CONFIG, "--stream-node-max-entries", entries, "--stream-node-max-bytes", bytes);
                Runner runner = owner.lend(ExternalServerOptions.CAREFUL).open()) {
            assertThat(runner.server().restrictions().nodeLimits())
                    .contains(Map.of(Settings.NODE_ENTRIES, foundEntries, Settings.NODE_BYTES, foundBytes));
        }
    }

    @Test
    void theModelIsExactUnderTheServersLimitsAndFindingsCarryThem() {
        try (OwnersServer owner =
                new OwnersServer(NO_CONFIG, "--stream-node-max-entries 4 --stream-node-max-bytes 200")) {
            assertThat(passingGate(owner.lend(DISPOSABLE)).untested())
                    .anyMatch(line -> line.startsWith("node limits other than the server's own"));

            RunResult strict = Runs.on(
                    owner.lend(ExternalServerOptions.CAREFUL),
                    Runs.options(1, Shard.WHOLE, true),
                    campaign -> campaign.shrink(
                            Case.of("log", Script.of("XADD a 1-0 f v", "XLEN a", "XTRIM a MAXLEN ~ 0 DELREF"))));

            assertThat(Runs.bugs(strict, Finding.Status.NEW)).singleElement().satisfies(finding -> {
                assertThat(finding.script().lines()).containsExactly("XADD s 1-0 f v", "XTRIM s MAXLEN ~ 0 DELREF");
                assertThat(finding.script().settings().config())
                        .isEqualTo(Map.of(Settings.NODE_ENTRIES, "4", Settings.NODE_BYTES, "200"));
            });
        }
    }

    @Test
    void aStepKnownToCrashTheServerIsNotSentFromAnyScript() {
        Case crash = new Case(
                "crash.case",
                Map.of(Case.Header.CHECK, "crash"),
                Script.of("XADD s 1-0 f v", "XREVRANGE s + -"),
                Map.of());
        try (OwnersServer owner = new OwnersServer()) {
            RunResult run = Runs.on(
                    owner.lend(ExternalServerOptions.CAREFUL),
                    Runs.options().withBaseline(List.of(crash), BaselineLock.NONE),
                    campaign -> {
                        // Asking what the server permits has sent it once, with arguments that are refused.
                        owner.call("CONFIG RESETSTAT");
                        return campaign.gate(new Budget(1, 40, Optional.empty()));
                    });

            assertThat(run.untested()).contains("XREVRANGE: not sent, since crash crashes this server");
            assertThat(owner.session().info("commandstats"))
                    .containsKey("cmdstat_xrange")
                    .doesNotContainKey("cmdstat_xrevrange");
        }
    }

    @Test
    void picksASlotOfAClustersNodeAndRefusesOneThatHasNone() {
        try (OwnersServer owner = OwnersServer.node()) {
            assertThatExceptionOfType(NoServerException.class)
                    .isThrownBy(owner.lend(ExternalServerOptions.CAREFUL)::open)
                    .withMessageContaining("URL of a primary");

            owner.call("CLUSTER ADDSLOTSRANGE 0 2000");
            assertThat(Polling.until(
                            Duration.ofSeconds(20),
                            () -> Pipeline.text(owner.call("CLUSTER INFO")).contains("cluster_state:ok")))
                    .isTrue();
            passingGate(owner.lend(ExternalServerOptions.CAREFUL));
            assertThat(owner.keyspace()).isEmpty();
            assertThatExceptionOfType(NoServerException.class)
                    .isThrownBy(owner.lend("redis://" + owner.address() + "/1", ExternalServerOptions.CAREFUL)::open)
                    .withMessageContaining("cluster mode");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "CONFIG SET maxmemory 1, OOM",
        "CONFIG SET min-replicas-to-write 1, NOREPLICAS",
        "ACL SETUSER default -xadd, NOPERM"
    })
    void aServerThatStopsServingGivesNoVerdict(String command, String code) {
        try (OwnersServer owner = new OwnersServer();
                Runner runner = owner.lend(ExternalServerOptions.CAREFUL).open()) {
            owner.call(command);
            assertThatExceptionOfType(NoServerException.class)
                    .isThrownBy(() -> runner.run(script("XADD s 1-0 f v")))
                    .withMessageContaining(code);
        }
    }

    @Test
    void aDroppedConnectionIsNoCrash() {
        try (OwnersServer owner = new OwnersServer();
                Runner runner = owner.lend(ExternalServerOptions.CAREFUL).open()) {
            owner.call("CLIENT KILL TYPE normal");
            assertThat(replies(runner.run(script("XADD s 1-0 f v")))).containsExactly("1-0");
        }
    }

    @Test
    void reportsItsDeathAndTheKeysThatMayBeLeft() {
        OwnersServer owner = new OwnersServer();
        try (Runner runner = owner.lend(ExternalServerOptions.CAREFUL).open()) {
            owner.close();
            assertThat(runner.run(script("XLEN s")).fault()).isPresent();
            assertThatExceptionOfType(NoServerException.class).isThrownBy(() -> runner.run(script("XLEN s")));
            assertThat(owner.warnings()).singleElement().asString().contains("{xcheck-");
        }
    }

    @Test
    void aServerThatComesBackFromACrashIsCleanedAndLeftAlone() {
        try (OwnersServer owner = new OwnersServer("redis-8.8.0", List.of());
                Runner runner = owner.lend(ExternalServerOptions.CAREFUL).open()) {
            CompletableFuture<Trace> running =
                    CompletableFuture.supplyAsync(() -> runner.run(script("XADD saved 1-0 f v", "!wait 1000")));
            Polling.until(ServerTarget.TIMEOUT, () -> !owner.keyspace().isEmpty());
            owner.call("SAVE");
            assertThatExceptionOfType(ServerFaultException.class)
                    .isThrownBy(() -> owner.call("DEBUG CRASH-AND-RECOVER"));

            assertThat(running.join().fault()).isPresent();
            assertThatExceptionOfType(NoServerException.class)
                    .isThrownBy(() -> runner.run(script("XLEN s")))
                    .withMessageContaining("went down");
            try (Pipeline again = new Pipeline(owner.session().connect(), Pipelining.PIPELINED)) {
                assertThat(ServerSession.fields(again.call("INFO"))).containsEntry("rdb_last_load_keys_loaded", "1");
                assertThat(again.call("DBSIZE")).isEqualTo(new Reply.Int(0));
            }
        }
    }

    @Test
    void servesOneRunnerAtATime() {
        try (OwnersServer owner = new OwnersServer()) {
            Target target = owner.lend(ExternalServerOptions.CAREFUL);
            assertThat(target.maxRunners()).isOne();
            try (Runner first = target.open()) {
                assertThatExceptionOfType(NoServerException.class).isThrownBy(target::open);
                assertThat(first.run(script("XLEN s")).fault()).isEmpty();
            }
            target.open().close();
        }
    }

    private static RunResult passingGate(Target target) {
        RunResult run = Runs.on(target, Runs.options(), campaign -> campaign.gate(new Budget(1, 60, Optional.empty())));
        assertThat(Runs.bugs(run, Finding.Status.NEW)).isEmpty();
        assertThat(run.verdict()).as("%s", run.cutShort()).isEqualTo(Verdict.PASS);
        return run;
    }
}
