package dev.xcheck.shrink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.generate.Generator;
import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepText;
import dev.xcheck.shrink.passes.Passes;
import dev.xcheck.shrink.passes.ScriptOrder;
import dev.xcheck.target.Traces;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ShrinkerTest {
    private static final Comparator<Script> ORDER = ScriptOrder.SIMPLEST_FIRST;
    private static final Defect DANGLING = Defect.at("XAUTOCLAIM", Mark.XAUTOCLAIM_DANGLING);

    @Property(tries = 12, seed = "1")
    void candidatesAreSimplerAndReadBack(@ForAll long index) {
        Script script = excerpt(index);

        assertThat(Passes.candidates(script, Defect.INTENDED)).isNotEmpty().allSatisfy(candidate -> {
            assertThat(ORDER.compare(candidate, script)).isNegative();
            assertThat(candidate.lines().stream().map(StepText::parse)).isEqualTo(candidate.steps());
        });
    }

    /** Candidates of one script are near neighbours, which an order is likeliest to confuse. */
    @Property(tries = 4, seed = "2")
    void theOrderIsTotal(@ForAll long index) {
        List<Script> sorted = Passes.candidates(excerpt(index), Defect.INTENDED)
                .sorted(ORDER)
                .limit(40)
                .toList();

        for (int i = 0; i < sorted.size(); i++) {
            for (int j = 0; j < sorted.size(); j++) {
                assertThat(Integer.signum(ORDER.compare(sorted.get(i), sorted.get(j))))
                        .isEqualTo(Integer.signum(i - j));
            }
        }
    }

    @Test
    void isFrugalAndRepeatableAndEndsWithAFailure() {
        DANGLING.hits(5).forEach(start -> {
            List<Script> tried = new ArrayList<>();
            FailingScript minimum = shrink(start, tried, 2_000);
            List<Script> triedAgain = new ArrayList<>();
            shrink(start, triedAgain, 2_000);

            assertThat(DANGLING.test().apply(minimum.script())).contains(minimum);
            assertThat(tried).hasSizeLessThan(400).doesNotHaveDuplicates().isEqualTo(triedAgain);
        });
    }

    @Test
    void stopsAfterTheLastRunAllowed() {
        List<Script> tried = new ArrayList<>();
        FailingScript best = shrink(DANGLING.hits(1).findFirst().orElseThrow(), tried, 5);

        assertThat(tried).hasSize(5);
        assertThat(DANGLING.test().apply(best.script())).contains(best);
    }

    @Test
    void takesALongLogToItsMinimumInAFewTimesItsLength() {
        List<Step> log = new ArrayList<>();
        for (int i = 0; i < 100_000; i++) {
            log.add(StepText.parse("XADD key" + i % 3_000 + " * n " + i));
        }
        log.add(10_000, StepText.parse("XGROUP CREATE key7 crew 0"));
        log.add(40_000, StepText.parse("XREADGROUP GROUP crew ann COUNT 5 STREAMS key7 >"));
        log.add(60_000, StepText.parse("XTRIM key7 MAXLEN 3"));
        log.add(90_000, StepText.parse("XAUTOCLAIM key7 crew bob 0 0-0"));
        List<Script> tried = new ArrayList<>();

        FailingScript minimum =
                shrink(DANGLING.test().apply(Script.of().withSteps(log)).orElseThrow(), tried, 2_000);

        assertThat(minimum.script().lines())
                .containsExactly(
                        "XADD s 1-0 f v",
                        "XGROUP CREATE s g 0",
                        "XREADGROUP GROUP g c STREAMS s >",
                        "XDEL s 1-0",
                        "XAUTOCLAIM s g c 0 0");
        assertThat(tried.stream().mapToLong(script -> script.steps().size()).sum())
                .isLessThan(3L * log.size());
    }

    @Test
    void keepsAThresholdInsideTheTransactionThatMakesItExact() {
        Script script = Script.of(
                "XADD s 1-0 f v",
                "XGROUP CREATE s g 0",
                "MULTI",
                "XCLAIM s g c 0 1-0 IDLE 7200000 FORCE",
                "XPENDING s g IDLE 7200000 - + 1",
                "EXEC");
        List<String> bare = new ArrayList<>(script.lines());
        bare.removeAll(List.of("MULTI", "EXEC"));

        assertThat(Passes.candidates(script, Defect.INTENDED).map(Script::lines))
                .isNotEmpty()
                .doesNotContain(bare);
    }

    @Test
    void dropsTheEntriesOfWholeNodesAtOnce() {
        Script script = Traces.with(Script.of("!repeat 11 XADD s {i}-0 f v", "XLEN s"), Settings.NODE_ENTRIES, "3");

        assertThat(Passes.candidates(script, Defect.INTENDED))
                .contains(script.withSteps(script.steps().subList(9, 12)));
    }

    @Test
    void fillsASmallNodeWhereManyEntriesFilledALargeOne() {
        Script script = Traces.with(Script.of("!repeat 60 XADD s {i}-0 f v", "XLEN s"), Settings.NODE_BYTES, "400");
        Script few = Script.of("XADD s 1-0 f v", "XADD s 2-0 f v", "XADD s 60-0 f v", "XLEN s");

        assertThat(Passes.candidates(script, Defect.INTENDED)).contains(Traces.with(few, Settings.NODE_ENTRIES, "3"));
    }

    @Test
    void triesOneDatabaseBeforeItDropsStepsOneByOne() {
        Script script = Script.of("XADD s 1-0 f v", "MOVE s 2", "SWAPDB 2 1", "SELECT 1", "XLEN s");

        assertThat(Passes.candidates(script, Defect.INTENDED)).first().isEqualTo(Script.of("XADD s 1-0 f v", "XLEN s"));
    }

    @Test
    void shrinksAScriptInWhichManyKeysShareTheWaitsInFewRunsOfItsFullLength() {
        Stream<String> adds =
                IntStream.range(0, 100).boxed().flatMap(key -> Stream.of("MULTI", "XADD s" + key + " 1-0 f v", "EXEC"));
        Script script = Script.of(Stream.concat(adds, Stream.of("!wait 1000", "!wait 1000", "!wait 1000", "XLEN s0"))
                .toArray(String[]::new));
        List<Script> tried = new ArrayList<>();
        Bytes key = Bytes.of("s77");
        Function<Script, Optional<FailingScript>> needsKeyAndWait = candidate -> {
            tried.add(candidate);
            return Optional.of(new FailingScript(candidate, candidate.steps().size() - 1, Set.of(key)))
                    .filter(any -> candidate.keys().contains(key) && candidate.waitsLong());
        };
        FailingScript minimum = Shrinker.shrink(
                needsKeyAndWait.apply(script).orElseThrow(), needsKeyAndWait, Defect.INTENDED, 2_000, () -> false);
        assertThat(minimum.script().lines()).hasSize(2).contains("!wait 250");
        assertThat(tried).filteredOn(run -> run.steps().size() > 10).hasSize(1);
        assertThat(tried).filteredOn(run -> run.lines().contains("!wait 1000")).hasSizeLessThan(5);
    }

    @Test
    void shrinksARepeatAsANumberAndItsCommandAsOneStep() {
        Script script = Script.of("XLEN other", "!repeat 3000 XADD queue NOMKSTREAM {i}-0 name value", "XLEN queue");
        List<Script> tried = new ArrayList<>();
        Function<Script, Optional<FailingScript>> needs777Adds = candidate -> {
            tried.add(candidate);
            return Optional.of(new FailingScript(candidate, candidate.steps().size() - 1))
                    .filter(any -> candidate
                                    .commands()
                                    .filter(command -> command.name().equals("XADD") && !command.isMalformed())
                                    .count()
                            >= 777);
        };

        FailingScript minimum = Shrinker.shrink(
                needs777Adds.apply(script).orElseThrow(), needs777Adds, Defect.INTENDED, 2_000, () -> false);

        assertThat(minimum.script().foldedLines().values())
                .singleElement()
                .asString()
                .matches("!repeat 777 XADD s \\S+ f v");
        assertThat(tried).hasSizeLessThan(100);
    }

    private static FailingScript shrink(FailingScript start, List<Script> tried, int maxRuns) {
        Function<Script, Optional<FailingScript>> test = script -> {
            tried.add(script);
            return DANGLING.test().apply(script);
        };
        return Shrinker.shrink(start, test, Defect.INTENDED, maxRuns, () -> false);
    }

    /** Short enough for every pass to have its turn. */
    private static Script excerpt(long index) {
        Script script = Generator.script(Defect.PLAN, 5, index);
        return script.withSteps(script.steps().stream().limit(12).toList());
    }
}
