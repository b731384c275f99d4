package dev.xcheck.shrink;

import static dev.xcheck.generate.Forgetful.Duty.LINK;
import static dev.xcheck.generate.Forgetful.Duty.REFRESH;
import static dev.xcheck.generate.Forgetful.Duty.UNLINK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.generate.Forgetful;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.KeyspaceView;
import dev.xcheck.model.state.StreamView;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** One defect must end as one script, wherever the shrinker starts. */
class MinimaTest {
    private static final int STARTS = 8;
    private static final int FEWER_STARTS = 3;

    private static final String ADD_1 = "XADD s 1-0 f v";
    private static final String ADD_2 = "XADD s 2-0 f v";
    private static final String CREATE = "XGROUP CREATE s g 0";
    private static final String READ = "XREADGROUP GROUP g c STREAMS s >";

    private static final String MAKE = "XGROUP CREATE s g 0 MKSTREAM";
    private static final String ADD_AND_TRIM = "XADD s MAXLEN 0 ACKED 1-0 f v";
    private static final String TRIM = "XTRIM s MAXLEN 0 ACKED";
    private static final String DELETE = "XDELEX s ACKED IDS 1 1-0";

    record Minimum(Defect defect, Script script) {
        Minimum(String command, Mark rule, String... steps) {
            this(Defect.at(command, rule), Script.of(steps));
        }
    }

    static Stream<Minimum> minima() {
        return Stream.of(
                new Minimum(
                        "XAUTOCLAIM",
                        Mark.XAUTOCLAIM_DANGLING,
                        ADD_1,
                        CREATE,
                        READ,
                        "XDEL s 1-0",
                        "XAUTOCLAIM s g c 0 0"),
                new Minimum(
                        "XDELEX",
                        Mark.XDELEX_DELREF_ABSENT_PENDING,
                        ADD_1,
                        CREATE,
                        READ,
                        "XDEL s 1-0",
                        "XDELEX s DELREF IDS 1 1-0"),
                new Minimum("XTRIM", Mark.TRIM_RELEASED_PENDING, ADD_1, CREATE, READ, "XTRIM s MAXLEN 0 DELREF"),
                new Minimum("XTRIM", Mark.TRIM_STOPPED_BY_LIMIT, ADD_1, ADD_2, "XTRIM s MAXLEN ~ 0 LIMIT 1"),
                new Minimum(
                        "XADD",
                        Mark.NODE_EMPTIED_AND_REFILLED,
                        ADD_1,
                        ADD_2,
                        "XDEL s 2-0",
                        "XTRIM s MINID 2-0",
                        "XADD s 3-0 f v"),
                new Minimum(
                        "XACKDEL",
                        Mark.XACKDEL_STILL_REFERENCED,
                        ADD_1,
                        CREATE,
                        "XCLAIM s g c 0 1-0 FORCE",
                        "XACKDEL s g ACKED IDS 1 1-0"),
                new Minimum("XDEL", Mark.MAX_DELETED_KEPT, ADD_1, ADD_2, "XDEL s 2-0 1-0"),
                new Minimum("XNACK", Mark.XNACK_OWNED, ADD_1, CREATE, READ, "XNACK s g FAIL IDS 1 1-0"),
                new Minimum(
                        "XREADGROUP",
                        Mark.READ_CLAIM_DANGLING,
                        ADD_1,
                        CREATE,
                        READ,
                        "XDEL s 1-0",
                        "XREADGROUP GROUP g c CLAIM 0 STREAMS s >"),
                new Minimum("XADD", Mark.IDMP_DUPLICATE, "XADD s IDMPAUTO p * f v", "XADD s IDMPAUTO p * f v"),
                new Minimum(
                        "XCFGSET", Mark.XCFGSET_FORGOT_PAIRS, "XADD s IDMPAUTO p * f v", "XCFGSET s IDMP-DURATION 1"),
                new Minimum("XREADGROUP", Mark.ENTRIES_READ_COUNTED, ADD_1, ADD_2, CREATE, READ),
                new Minimum("XADD", Mark.BLOCK_SERVED, "XREAD BLOCK 0 STREAMS s 0", "@1 " + ADD_1),
                new Minimum(
                        Defect.when("a second node", "XLEN", MinimaTest::countsTwoNodes),
                        Script.of(ADD_1, ADD_2, "XLEN s")
                                .withSettings(Settings.DEFAULT.with(Settings.NODE_ENTRIES, "1"))));
    }

    @ParameterizedTest
    @MethodSource("minima")
    void endsAtTheSameMinimum(Minimum minimum) {
        assertThat(shrunk(minimum.defect())).hasSize(STARTS).containsOnly(minimum.script());
    }

    static Stream<Arguments> slips() {
        return Stream.of(
                slip(LINK, "XREADGROUP", ADD_1, CREATE, READ, TRIM),
                slip(LINK, "XCLAIM FORCE", ADD_1, "XGROUP CREATE s g $", "XCLAIM s g c 0 1-0 FORCE", TRIM),
                slip(LINK, "COPY", ADD_1, CREATE, READ, "COPY s t", "XTRIM t MAXLEN 0 ACKED"),
                slip(LINK, "!restore", ADD_1, CREATE, READ, "!restore s", TRIM),
                slip(UNLINK, "XACK", ADD_1, CREATE, READ, "XACK s g 1-0", TRIM),
                slip(UNLINK, "XACKDEL", ADD_1, CREATE, READ, "XACKDEL s g IDS 1 1-0", DELETE),
                slip(UNLINK, "XCLAIM", ADD_1, CREATE, READ, "XDEL s 1-0", "XCLAIM s g c 0 1-0", DELETE),
                slip(UNLINK, "XAUTOCLAIM", ADD_1, CREATE, READ, "XDEL s 1-0", "XAUTOCLAIM s g c 0 0", DELETE),
                slip(UNLINK, "XDELEX", ADD_1, CREATE, READ, "XDELEX s DELREF IDS 1 1-0", DELETE),
                slip(UNLINK, "XTRIM", ADD_1, CREATE, READ, "XTRIM s MAXLEN 0 DELREF", DELETE),
                slip(UNLINK, "DELCONSUMER", ADD_1, CREATE, READ, "XGROUP DELCONSUMER s g c", TRIM),
                slip(UNLINK, "DESTROY", ADD_1, CREATE, "XGROUP CREATE s h $", READ, "XGROUP DESTROY s g", TRIM),
                slip(REFRESH, "CREATE", "XGROUP CREATE s g 1-0 MKSTREAM", DELETE, "XGROUP CREATE s h 0", DELETE),
                slip(REFRESH, "SETID", MAKE, ADD_AND_TRIM, "XGROUP SETID s g $", TRIM),
                slip(REFRESH, "DESTROY", MAKE, "XGROUP CREATE s h 1-0", ADD_AND_TRIM, "XGROUP DESTROY s g", TRIM),
                slip(REFRESH, "XREADGROUP NOACK", MAKE, ADD_AND_TRIM, "XREADGROUP GROUP g c NOACK STREAMS s >", TRIM),
                slip(REFRESH, "XCLAIM LASTID", MAKE, ADD_AND_TRIM, "XCLAIM s g c 0 LASTID 1-0", TRIM));
    }

    private static Arguments slip(Forgetful.Duty duty, String words, String... minimum) {
        return Arguments.of(new Forgetful.Slip(duty, Quoting.split(Bytes.of(words))), Script.of(minimum));
    }

    @ParameterizedTest
    @MethodSource("slips")
    void endsAtTheSameMinimumForASlipInHiddenState(Forgetful.Slip slip, Script minimum) {
        assertThat(shrunk(slip)).hasSize(FEWER_STARTS).containsOnly(minimum);
    }

    @Test
    void endsAtOneOfTwoMinimaForAReadThatLeavesTheLowestPositionStale() {
        assertThat(shrunk(new Forgetful.Slip(REFRESH, Bytes.list("XREADGROUP"))))
                .hasSize(FEWER_STARTS)
                .isSubsetOf(
                        Script.of(MAKE, ADD_AND_TRIM, READ, "XACKDEL s g ACKED IDS 1 1-0"),
                        Script.of(MAKE, "XADD s MAXLEN 0 ACKED 2-0 f v", READ, DELETE));
    }

    @Test
    void needsTwoCommandsForTheTrimThatRemovesNothing() {
        assertThat(shrunk(Defect.of(Quirk.APPROX_ACKED_NOOP, "XTRIM")))
                .hasSize(STARTS)
                .allSatisfy(script -> assertThat(script.steps()).hasSize(2))
                .contains(Script.of(ADD_1, "XTRIM s MAXLEN ~ 0 DELREF"));
    }

    @Test
    void needsSixCommandsAtMostForTheDestroyedGroup() {
        assertThat(shrunk(Defect.of(Quirk.ACKED_AFTER_DESTROY, "XDELEX")))
                .hasSize(STARTS)
                .allSatisfy(script -> assertThat(script.steps()).hasSizeLessThanOrEqualTo(6));
    }

    @Test
    void tradesAHundredEntriesForASetting() {
        Stream<String> adds = IntStream.rangeClosed(1, 150).mapToObj(i -> "xadd jobs * n " + i);
        Script log = Script.of(Stream.concat(adds, Stream.of("xlen jobs")).toArray(String[]::new));

        assertThat(Defect.when("a second node", "XLEN", MinimaTest::countsTwoNodes)
                        .shrink(log))
                .isEqualTo(Script.of(ADD_1, ADD_2, "XLEN s")
                        .withSettings(Settings.DEFAULT.with(Settings.NODE_ENTRIES, "1")));
    }

    @Test
    void findsTheLengthAtWhichAValueStartsToMatter() {
        Defect defect = Defect.when(
                "a long value",
                "XRANGE",
                (outcome, state) -> outcome.reply().stream()
                        .flatMap(reply -> reply.items().stream())
                        .anyMatch(entry -> entry.items().size() == 2
                                && entry.items().get(1).items().stream()
                                        .anyMatch(part -> part instanceof Reply.Bulk bulk
                                                && bulk.value().length() >= 777)));

        assertThat(defect.shrink(Script.of("XADD k 5-5 a b c " + "x".repeat(9_000), "XRANGE k (1 9 COUNT 3")))
                .isEqualTo(Script.of("XADD s 1-0 f " + "v".repeat(777), "XRANGE s - +"));
    }

    private static List<Script> shrunk(Defect defect) {
        return defect.hits(STARTS).map(defect::shrink).toList();
    }

    private static List<Script> shrunk(Forgetful.Slip slip) {
        Defect defect = Defect.of(slip);
        return defect.hits(FEWER_STARTS).map(defect::shrink).toList();
    }

    private static boolean countsTwoNodes(Outcome outcome, KeyspaceView state) {
        return outcome.reply().orElse(null) instanceof Reply.Int
                && state.values().values().stream()
                        .anyMatch(value -> value instanceof StreamView stream
                                && stream.nodes().size() > 1);
    }
}
