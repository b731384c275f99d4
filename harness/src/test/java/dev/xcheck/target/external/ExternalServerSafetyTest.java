package dev.xcheck.target.external;

import static dev.xcheck.target.Traces.script;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.ExactFidelity;
import dev.xcheck.check.Suppressions;
import dev.xcheck.junit.Scripts;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.oracle.Checkers;
import dev.xcheck.script.BadInputException;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.shrink.passes.Passes;
import dev.xcheck.target.OwnersServer;
import dev.xcheck.target.Runner;
import dev.xcheck.target.Traces;
import dev.xcheck.target.Workers;
import dev.xcheck.target.resp.Connection;
import dev.xcheck.target.resp.Pipeline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

/**
 * What reaches an external server that holds data, by that server's own account. xcheck's user is allowed everything.
 */
class ExternalServerSafetyTest {
    private static final String NEWEST = "redis-8.8.0";
    private static final Profile PROFILE = Profile.named(NEWEST);
    private static final Set<String> HOUSEKEEPING = Set.of(
            "AUTH",
            "HELLO",
            "PING",
            "TIME",
            "INFO",
            "SCAN",
            "DUMP",
            "RESTORE",
            "CONFIG GET",
            "CLIENT ID",
            "CLIENT LIST");

    private OwnersServer owner;
    private Map<String, Reply> before;
    private Connection bystander;
    private Monitor monitor;
    private Runner runner;
    private Workers workers;

    @BeforeProperty
    void lendAServerWithData() throws IOException {
        owner = new OwnersServer(NEWEST, List.of());
        owner.fill();
        before = owner.keyspace();
        bystander = owner.session().connect();
        bystander.write(Bytes.list("XREAD", "BLOCK", "0", "STREAMS", "s", "$"));
        bystander.flush();
        owner.call("CONFIG RESETSTAT");
        monitor = new Monitor(owner);
        runner = owner.lend(ExternalServerOptions.CAREFUL.allowingData()).open();
        workers = new Workers(() -> runner, 1);
    }

    @AfterProperty
    void nothingOfTheOwnersWasTouched() throws Exception {
        try (OwnersServer server = owner;
                Connection waiting = bystander) {
            workers.close();
            Set<String> received = commandsReceived();
            Set<String> keys = keysOf(monitor.end());

            Set<String> allowed = new HashSet<>(CommandSpecs.names());
            allowed.removeAll(Set.of("FLUSHALL", "CONFIG SET"));
            allowed.addAll(HOUSEKEEPING);
            allowed.addAll(Set.of("XGROUP", "XINFO", "MONITOR", "CONFIG RESETSTAT"));
            assertThat(received).contains("XADD").isSubsetOf(allowed);
            assertThat(keys.stream()
                            .map(key -> key.replaceFirst("(?s)}.*", "}"))
                            .distinct())
                    .singleElement()
                    .asString()
                    .matches("\\{xcheck-\\p{XDigit}{16}}");
            assertThat(server.keyspace()).isEqualTo(before);
            assertThat(waiting.hasInput()).as("the bystander was woken").isFalse();
        }
    }

    @Property(tries = 100, seed = "1", shrinking = ShrinkingMode.OFF)
    void generatedInvalidAndShrunkScriptsKeepToThePrefix(@ForAll long seed) {
        // As if for a server of xcheck's own, so that there is something to hold back.
        Script generated =
                Scripts.arbitrary(PROFILE).generator(1).next(new Random(seed)).value();
        Stream<Script> shrunk = Passes.candidates(generated, PROFILE).limit(2);

        assertThat(Stream.concat(Stream.of(generated, jumbled(generated, new Random(seed))), shrunk)
                        .flatMap(script -> workers.adapt(script, new Suppressions()).stream()))
                .isNotEmpty()
                .allSatisfy(script -> assertThat(runner.run(script).fault()).isEmpty());
    }

    @Example
    void theNewerCommandsAndRestoreKeepToThePrefix() {
        Script script = Script.of(
                "XADD s IDMP p i * f v",
                "XADD s IDMPAUTO p * f v",
                "XCFGSET s IDMP-MAXSIZE 5",
                "XADD t 5-0 f v",
                "XIDMPRECORD t p j 5-0",
                "XGROUP CREATE t g 0",
                "XREADGROUP GROUP g c CLAIM 0 STREAMS t >",
                "XNACK t g FAIL IDS 1 5-0",
                "!restore t");

        Trace trace = runner.run(script);

        assertThat(trace.copies()).hasSize(1);
        assertThat(trace.exchanges())
                .hasSameSizeAs(script.steps())
                .noneMatch(exchange -> exchange.reply().orElse(null) instanceof Reply.Failure);
    }

    @Example
    void repliesThatEchoKeysAreCheckedWithoutThePrefix() {
        Script script = Script.of(
                "XADD s 1-0 f v",
                "XREAD STREAMS s STREAMS 0 0",
                "XPENDING s nobody",
                "XINFO CONSUMERS s nobody",
                "XREADGROUP GROUP g c STREAMS \"\" >",
                "XADD NOMKSTREAM 1-0 f v",
                "MULTI",
                "XREAD STREAMS s 0",
                "XPENDING \"a\\x00b\" g",
                "EXEC");
        Checkers checkers = new Checkers(EnumSet.allOf(CheckKind.class), ExactFidelity.PLAIN);

        assertThat(Protocol.values())
                .allSatisfy(protocol -> assertThat(checkers.check(runner.run(script.withProtocol(protocol)), PROFILE)
                                .mismatches())
                        .isEmpty());
    }

    @Example
    void aHarmfulStepThatGetsAsFarAsTheRunnerIsNotSent() {
        for (String step : List.of(
                "FLUSHALL",
                "CONFIG SET stream-node-max-entries 1",
                "DEBUG RELOAD",
                "XGROUP FORGET s g",
                "XREAD COUNT STREAMS s 0",
                "XAUTOCLAIM s g c 0 0 COUNT 16777216",
                "CLIENT UNBLOCK +4",
                "raw FLUSHDB",
                "raw KEYS *",
                "raw SELECT 1",
                "raw COPY s t DB 1")) {
            assertThatExceptionOfType(BadInputException.class)
                    .as(step)
                    .isThrownBy(() -> runner.run(script("XADD s 5-0 f v", "!restore s", step)))
                    .withMessageContaining("not sent");
        }
    }

    @Example
    void aScriptCannotUnblockAStranger() {
        for (int client = 0; client < 20; client++) {
            assertThat(Traces.replies(runner.run(script("CLIENT UNBLOCK " + client))))
                    .containsExactly("0");
        }
    }

    /** Drops, repeats or swaps a word in every third stream command, with no regard for what the result is. */
    private static Script jumbled(Script script, Random random) {
        List<Step> steps = new ArrayList<>();
        for (Step step : script.steps()) {
            if (step instanceof Step.Command command
                    && command.name().startsWith("X")
                    && command.words().size() > 1
                    && random.nextInt(3) == 0) {
                List<Bytes> words = new ArrayList<>(command.words());
                int at = random.nextInt(1, words.size());
                switch (random.nextInt(3)) {
                    case 0 -> words.remove(at);
                    case 1 -> words.add(random.nextInt(1, words.size()), words.get(at));
                    default -> Collections.swap(words, at, random.nextInt(1, words.size()));
                }
                steps.add(command.withWords(words));
            } else {
                steps.add(step);
            }
        }
        return script.withSteps(steps);
    }

    /** Also those that it refused, and those that MONITOR does not show. */
    private Set<String> commandsReceived() {
        Set<String> names = new HashSet<>();
        owner.session()
                .info("commandstats")
                .keySet()
                .forEach(field ->
                        names.add(Bytes.of(field.replace("cmdstat_", "").replace('|', ' '))
                                .keyword()));
        return names;
    }

    /** The server itself says which words are keys. */
    private Set<String> keysOf(Set<List<Bytes>> commands) {
        Set<String> keys = new HashSet<>();
        for (List<Bytes> command : commands) {
            List<Bytes> question = new ArrayList<>(Bytes.list("COMMAND", "GETKEYS"));
            question.addAll(command);
            owner.session()
                    .control()
                    .send(question, reply -> reply.items().forEach(key -> keys.add(Pipeline.text(key))));
        }
        owner.session().control().drain();
        return keys;
    }
}
