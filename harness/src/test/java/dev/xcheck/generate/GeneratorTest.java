package dev.xcheck.generate;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.campaign.Budget;
import dev.xcheck.generate.builder.NumberArguments;
import dev.xcheck.generate.builder.Plan;
import dev.xcheck.model.call.Choices;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Capability;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.RequiredCapabilities;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Simulation;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepText;
import dev.xcheck.script.syntax.CommandSpec;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class GeneratorTest {
    private static final Profile RELEASED = Profile.named("redis-8.8.0");
    private static final long NOW = 1_750_000_000_000L;
    private static final long YEAR = 365L * 24 * 3_600_000;

    private static final Plan GATE = plan(RELEASED, CommandSpecs.names(), EnumSet.allOf(Capability.class), false);
    private static final Plan FUZZ = plan(RELEASED, CommandSpecs.names(), EnumSet.allOf(Capability.class), true);
    private static final Profile WITHOUT_NEWER_COMMANDS =
            Profile.named("redis-8.2.3").withoutDefects();
    private static final List<Script> SCRIPTS = gate(RELEASED).toList();

    @Test
    void meetsEveryRuleThatTheProfileHasWithinAGate() {
        assertThat(missed(SCRIPTS.stream(), RELEASED)).isEmpty();
        assertThat(missed(gate(WITHOUT_NEWER_COMMANDS), WITHOUT_NEWER_COMMANDS)).isEmpty();
    }

    @Test
    void showsEverySlipInHiddenStateFiveTimesWithinAGate() {
        List<Forgetful.Slip> wanted = new ArrayList<>();
        Collections.nCopies(5, Forgetful.SLIPS).forEach(wanted::addAll);

        gate(WITHOUT_NEWER_COMMANDS)
                .takeWhile(script -> !wanted.isEmpty())
                .forEach(script -> Forgetful.shown(wanted.stream().distinct().toList(), script, WITHOUT_NEWER_COMMANDS)
                        .keySet()
                        .forEach(wanted::remove));

        assertThat(wanted).isEmpty();
    }

    @Test
    void storesValuesOnBothSidesOfEverySizeBoundary() {
        Set<Bytes> values = commands(SCRIPTS.stream())
                .flatMap(command -> CommandSpecs.words(command.words(), Role.VALUE).stream())
                .collect(toSet());

        assertThat(values.stream().map(Bytes::length).distinct())
                .contains(63, 64, 125, 126, 4_095, 4_096, 16_377, 16_378, 2_097_145, 2_097_146);
        for (int bits : List.of(7, 12, 15, 23, 31)) {
            long bound = 1L << bits;
            assertThat(LongStream.of(bound - 1, bound, -bound, -bound - 1).mapToObj(Bytes::of))
                    .allMatch(values::contains);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "XTRIM, MAXLEN",
        "XTRIM, LIMIT",
        "XSETID, ENTRIESADDED",
        "XGROUP CREATE, ENTRIESREAD",
        "XGROUP SETID, ENTRIESREAD",
        "XRANGE, COUNT",
        "XREADGROUP, COUNT",
        "XCLAIM, RETRYCOUNT",
        "XACKDEL, IDS",
        "XNACK, IDS"
    })
    void givesAnOptionEveryEdgeWithinAGate(String name, String keyword) {
        Set<Bytes> given = commands(SCRIPTS.stream())
                .filter(command -> command.name().equals(name))
                .flatMap(command -> command.words().stream()
                        .dropWhile(word -> !word.is(keyword))
                        .skip(1)
                        .limit(1))
                .collect(toSet());

        assertThat(given)
                .containsAll(NumberArguments.EDGES.stream().map(Bytes::of).toList());
    }

    @ParameterizedTest
    @CsvSource({
        "XGROUP CREATE, GROUP, ''",
        "XAUTOCLAIM, CONSUMER, ''",
        "XADD, PRODUCER, ''",
        "XIDMPRECORD, PRODUCER, ''",
        "XIDMPRECORD, IID, ''",
        "XREAD, ID, >",
        "XREADGROUP, ID, $"
    })
    void putsAnOddWordInPlaceOfANameOrAnIdWithinAGate(String name, Role role, String odd) {
        assertThat(commands(SCRIPTS.stream())
                        .filter(command -> command.name().equals(name))
                        .flatMap(command -> CommandSpecs.words(command.words(), role).stream())
                        .collect(toSet()))
                .contains(Bytes.of(odd));
    }

    @Test
    void makesEveryCommandSucceedAndFail() {
        Set<String> succeeded = new TreeSet<>();
        Set<String> failed = new TreeSet<>();
        Stream<Script> inDatabases = IntStream.rangeClosed(1, 400)
                .mapToObj(nth -> Generator.script(GATE, 2, 29L * nth - 1))
                .filter(Script::usesDatabases);
        for (Script script : Stream.concat(SCRIPTS.stream(), inDatabases).toList()) {
            List<Outcome> outcomes = play(script, RELEASED, () -> NOW);
            for (int i = 0; i < outcomes.size(); i++) {
                if (script.steps().get(i) instanceof Step.Command command) {
                    outcomes.get(i)
                            .reply()
                            .ifPresent(
                                    reply -> (reply instanceof Reply.Failure ? failed : succeeded).add(command.name()));
                }
            }
        }

        assertThat(succeeded).containsAll(CommandSpecs.names());
        // A step cannot give FLUSHALL a wrong option, and it takes no key.
        assertThat(CommandSpecs.names())
                .filteredOn(name -> !failed.contains(name))
                .containsExactly("FLUSHALL");
    }

    @Test
    void writesOnlyStepsThatReadBack() {
        Stream.concat(SCRIPTS.stream().limit(1_000), scripts(FUZZ, 2, 300))
                .flatMap(script -> script.steps().stream())
                .forEach(step ->
                        assertThat(StepText.parse(StepText.format(step))).isEqualTo(step));
    }

    @Test
    void givesTheSameScriptsInAnyOrderOnAnyThread() {
        List<Script> again = IntStream.range(0, 500)
                .parallel()
                .mapToObj(index -> Generator.script(GATE, 1, index))
                .toList();

        assertThat(again).isEqualTo(SCRIPTS.subList(0, 500));
        assertThat(scripts(GATE, 2, 500)).doesNotContainAnyElementsOf(again);
    }

    @Test
    void takesTheSameCourseWhateverTheClockDoes() {
        for (Script script : SCRIPTS.subList(0, 1_000).stream()
                .filter(not(GeneratorTest::isAboutTimers))
                .toList()) {
            Random jitter = new Random(1);
            AtomicLong later = new AtomicLong(NOW + 30 * YEAR);

            assertThat(course(script, () -> later.addAndGet(jitter.nextInt(3) * jitter.nextLong(500))))
                    .as("%s", script)
                    .isEqualTo(course(script, () -> NOW));
        }
    }

    private static boolean isAboutTimers(Script script) {
        return script.steps().stream().anyMatch(step -> step instanceof Step.Wait wait && wait.millis() >= 100);
    }

    @ParameterizedTest
    @ValueSource(strings = {"XADD", "XTRIM", "XCLAIM", "XNACK", "XDELEX", "XSETID", "EXPIREAT", "PEXPIREAT"})
    void sendsEachOptionBeforeEachOtherWithinAGate(String name) {
        Set<List<String>> seen = SCRIPTS.stream()
                .flatMap(Script::commands)
                .filter(command -> command.name().equals(name))
                .map(command -> command.words(Role.OPTION).stream()
                        .limit(2)
                        .map(Bytes::keyword)
                        .toList())
                .collect(toSet());

        List<String> options = CommandSpecs.of(name).options();
        assertThat(seen)
                .containsAll(options.stream()
                        .flatMap(first -> options.stream().map(second -> List.of(first, second)))
                        .toList());
    }

    @Test
    void sendsEveryCommandToAnotherTypeAndEndsItWithEachOptionWithinAGate() {
        Set<String> seen = new HashSet<>();
        for (Script script : SCRIPTS) {
            Simulation played = Simulation.of(script, RELEASED);
            for (int i = 0; i < script.steps().size(); i++) {
                if (script.steps().get(i) instanceof Step.Command command
                        && played.reply(i).orElse(null) instanceof Reply.Failure error) {
                    seen.add(command.name() + " " + error.text().chars().split(" ", 2)[0]);
                    seen.add(command.name() + " "
                            + command.words().get(command.words().size() - 1).keyword());
                }
            }
        }

        for (String name : CommandSpecs.names().stream()
                .filter(name -> name.matches("X(?!.*HELP).*"))
                .toList()) {
            CommandSpec spec = CommandSpecs.of(name);
            assertThat(Stream.concat(
                            Stream.of("WRONGTYPE"),
                            spec.options().stream()
                                    .filter(option -> spec.arguments(option) > 0 && RELEASED.knows(option))))
                    .allSatisfy(ending -> assertThat(seen.contains(name + " " + ending))
                            .as(name + " " + ending)
                            .isTrue());
        }
    }

    @ParameterizedTest
    @EnumSource(Capability.class)
    void needsNothingThatTheTargetLacks(Capability lacking) {
        Plan plan = plan(RELEASED, CommandSpecs.names(), EnumSet.complementOf(EnumSet.of(lacking)), true);

        assertThat(LongStream.concat(LongStream.range(0, 300), LongStream.of(331, 505, 700, 770, 1_000, 1_020, 2_300))
                        .mapToObj(index -> Generator.script(plan, 3, index))
                        .flatMap(script -> RequiredCapabilities.of(script).stream())
                        .distinct())
                .doesNotContain(lacking);
    }

    @Test
    void usesAllThatTheTargetHas() {
        assertThat(SCRIPTS.stream()
                        .flatMap(script -> RequiredCapabilities.of(script).stream())
                        .distinct())
                .hasSameElementsAs(Stream.of(Capability.values())
                        .filter(not(Capability.OBSERVERS::contains))
                        .filter(needed -> needed != Capability.EXACT_TIMES
                                && needed != Capability.SLOT_STATS
                                && needed != Capability.PROMPT_READS)
                        .toList());
    }

    @Test
    void keepsToTheCommandsOfThePlan() {
        Set<String> only = new HashSet<>(Generator.stateBuilders());
        only.add("XCLAIM");

        assertThat(commands(plan(RELEASED, only, EnumSet.allOf(Capability.class), true))
                        .map(Step.Command::name)
                        .filter(CommandSpecs.names()::contains)
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(only);
    }

    @ParameterizedTest
    @EnumSource
    void leavesOutWhatTheServerLacks(Feature lacking) {
        Plan plan = plan(RELEASED.with(lacking, false), CommandSpecs.names(), Set.of(), true);

        assertThat(commands(plan)
                        .flatMap(command -> command.words().stream())
                        .map(Bytes::keyword)
                        .distinct())
                .contains("XTRIM")
                .doesNotContainAnyElementsOf(lacking.words());
    }

    @ParameterizedTest
    @EnumSource(names = {"APPROX_ACKED_NOOP", "ACKED_AFTER_DESTROY"})
    void tellsADefectFromTheIntendedBehaviourWithinAFewHundredScripts(Quirk defect) {
        Profile intended = Profile.named("redis-8.2.3").withoutDefects();
        Plan plan = plan(intended, CommandSpecs.names(), EnumSet.allOf(Capability.class), false);
        for (long seed = 1; seed <= 10; seed++) {
            assertThat(scripts(plan, seed, 500)
                            .anyMatch(script ->
                                    !replies(script, intended).equals(replies(script, intended.with(defect, true)))))
                    .as("seed %d", seed)
                    .isTrue();
        }
    }

    private static Stream<Script> gate(Profile profile) {
        Plan plan = plan(profile, CommandSpecs.names(), EnumSet.allOf(Capability.class), false);
        return scripts(plan, Budget.GATE.seed(), (int) Budget.GATE.scripts());
    }

    private static Set<Mark> missed(Stream<Script> scripts, Profile profile) {
        Set<Mark> missed = EnumSet.copyOf(Mark.within(profile));
        for (Iterator<Script> rest = scripts.iterator(); !missed.isEmpty() && rest.hasNext(); ) {
            Script script = rest.next();
            ModelRunner runner = new ModelRunner(script, profile);
            script.steps()
                    .forEach(step ->
                            missed.removeAll(runner.play(step, () -> NOW).marks()));
            // Lag is worked out only when it is asked for, as the dumps do.
            script.keys()
                    .forEach(key ->
                            missed.removeAll(runner.inspect(List.of(Bytes.of("XINFO"), Bytes.of("GROUPS"), key), NOW)
                                    .marks()));
        }
        return missed;
    }

    private static Plan plan(Profile profile, Set<String> commands, Set<Capability> capabilities, boolean liveClock) {
        return new Plan(
                profile,
                commands,
                EnumSet.allOf(Protocol.class),
                capabilities,
                EnumSet.allOf(RoundTrip.class),
                liveClock);
    }

    private static Stream<Script> scripts(Plan plan, long seed, int count) {
        return IntStream.range(0, count).mapToObj(index -> Generator.script(plan, seed, index));
    }

    private static Stream<Step.Command> commands(Plan plan) {
        return commands(scripts(plan, 4, 500));
    }

    private static Stream<Step.Command> commands(Stream<Script> scripts) {
        return scripts.flatMap(script -> script.steps().stream())
                .filter(Step.Command.class::isInstance)
                .map(Step.Command.class::cast);
    }

    private static List<Outcome> play(Script script, Profile profile, Choices clock) {
        ModelRunner runner = new ModelRunner(script, profile);
        return script.steps().stream().map(step -> runner.play(step, clock)).toList();
    }

    private static List<Optional<Reply>> replies(Script script, Profile profile) {
        return play(script, profile, () -> NOW).stream().map(Outcome::reply).toList();
    }

    /** The marks and replies of each step, but for the integers and the last ID, which can show the clock. */
    private static List<String> course(Script script, Choices clock) {
        List<Outcome> outcomes = play(script, RELEASED, clock);
        return outcomes.subList(0, Math.max(0, outcomes.size() - 1)).stream()
                .map(outcome -> outcome.marks() + " " + outcome.reply().map(GeneratorTest::withoutIntegers))
                .toList();
    }

    private static String withoutIntegers(Reply reply) {
        if (reply instanceof Reply.Int) {
            return "";
        }
        return reply.items().isEmpty()
                ? reply.toString()
                : reply.items().stream()
                        .map(GeneratorTest::withoutIntegers)
                        .toList()
                        .toString();
    }
}
