package dev.xcheck.check.invariant;

import static dev.xcheck.campaign.Defects.changing;
import static dev.xcheck.campaign.Defects.mishearing;
import static dev.xcheck.campaign.Defects.misreporting;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.xcheck.campaign.PlantedTarget;
import dev.xcheck.campaign.PlantedTarget.Defect;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Suppressions;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class InvariantCheckerTest {
    /** Three entries, of which two are pending. */
    private static final String SET_UP = "XADD s 1 f v; XADD s 2 f v; XADD s 3 f v; XGROUP CREATE s g 0;"
            + " XREADGROUP GROUP g c COUNT 2 STREAMS s >; ";

    static Stream<Arguments> violations() {
        return Stream.of(
                dumping(StateInvariant.LENGTH_COUNTS_ENTRIES, "length", value -> new Reply.Int(9)),
                dumping(StateInvariant.ENTRIES_ASCEND, "entries", InvariantCheckerTest::reversed),
                dumping(StateInvariant.LAST_ID_COVERS_ENTRIES, "last-generated-id", value -> id("1-0")),
                dumping(StateInvariant.LAST_ID_COVERS_DELETIONS, "max-deleted-entry-id", value -> id("9-0")),
                dumping(StateInvariant.FIRST_ID_IS_RECORDED, "recorded-first-entry-id", value -> id("2-0")),
                dumping(StateInvariant.ADDED_COVERS_LENGTH, "entries-added", value -> new Reply.Int(1)),
                dumping(StateInvariant.PEL_COUNT_COUNTS_RECORDS, "pel-count", value -> new Reply.Int(0)),
                dumping(StateInvariant.RECORDS_ASCEND, "pending", InvariantCheckerTest::reversed),
                dumping(StateInvariant.RECORDS_HAVE_ONE_OWNER, "consumers", value -> new Reply.Array(List.of())),
                dumping(StateInvariant.LAG_IS_NOT_NEGATIVE, "lag", value -> new Reply.Int(-1)),
                dumping(StateInvariant.LAG_IS_THE_BACKLOG, "lag", value -> new Reply.Int(3)),
                arguments(
                        StateInvariant.NACKED_COUNT_COUNTS_OWNERLESS,
                        "XNACK s g FAIL IDS 1 1",
                        misreporting(
                                "XINFO STREAM", dump -> changing(dump, "nacked-count", value -> new Reply.Int(0)))),
                dumping(StateInvariant.TRACKED_IDS_ARE_BOUNDED, "iids-tracked", value -> new Reply.Int(1)),
                doing(StepInvariant.RETRY_ADDS_NOTHING, "XADD s IDMP p a * f v", "XADD s * f v"),
                doing(StepInvariant.RECORDS_STAY_PENDING, "XNACK s g FAIL IDS 1 1", "XACK s g 1"),
                doing(
                        StepInvariant.CLAIM_TAKES_ONLY_IDLE,
                        "XREADGROUP GROUP g c CLAIM 9 STREAMS s >",
                        "XREADGROUP GROUP g c CLAIM 0 STREAMS s >"),
                doing(StepInvariant.READS_CHANGE_NOTHING, "XLEN s", "XACK s g 1"),
                arguments(StepInvariant.ADDED_ID_IS_NEW, "XLEN s", misreporting("XADD", right -> id("1-0"))),
                doing(StepInvariant.ONLY_DELETES_REMOVE, "XACK s g 1", "XDEL s 1"),
                arguments(
                        StepInvariant.REPLY_COUNTS_REMOVALS,
                        "XDEL s 1",
                        misreporting("XDEL", right -> new Reply.Int(2))),
                arguments(
                        StepInvariant.REPLY_COUNTS_ACKS,
                        "XACK s g 1 1",
                        misreporting("XACK", right -> new Reply.Int(2))),
                arguments(
                        StepInvariant.ACKED_SPARES_REFERENCED,
                        "XDELEX s ACKED IDS 1 1",
                        mishearing("XDELEX", "ACKED", "KEEPREF")),
                arguments(
                        StepInvariant.ACKED_SPARES_REFERENCED,
                        "XDELEX s ACKED IDS 1 3",
                        mishearing("XDELEX", "ACKED", "KEEPREF")),
                doing(StepInvariant.DELREF_LEAVES_NO_RECORD, "XTRIM s MAXLEN 2 DELREF", "XTRIM s MAXLEN 2"),
                doing(StepInvariant.KEEPREF_KEEPS_RECORDS, "XTRIM s MAXLEN 2", "XTRIM s MAXLEN 2 DELREF"),
                doing(StepInvariant.TRIM_MEETS_THRESHOLD, "XTRIM s MAXLEN = 1", "XTRIM s MAXLEN 2"),
                doing(StepInvariant.TRIM_MEETS_THRESHOLD, "XTRIM s MINID 3", "XTRIM s MINID 2"),
                doing(StepInvariant.TRIM_STOPS_AT_THRESHOLD, "XTRIM s MAXLEN ~ 2", "XTRIM s MAXLEN 1"),
                doing(StepInvariant.TRIM_STOPS_AT_THRESHOLD, "XTRIM s MINID 2", "XTRIM s MINID 3"),
                doing(StepInvariant.POSITION_ONLY_ADVANCES, "XCLAIM s g c 0 LASTID 1", "XGROUP SETID s g 1"));
    }

    @ParameterizedTest
    @MethodSource("violations")
    void eachRuleFiresOnItsDefectAndNotWithoutIt(Invariant rule, String step, Defect defect) {
        assertThat(titles(SET_UP + step, defect)).contains(rule.title());
        assertThat(titles(SET_UP + step)).isEmpty();
    }

    @Test
    void everyRuleIsTried() {
        assertThat(violations().map(row -> row.get()[0]))
                .contains((Object[]) StateInvariant.values())
                .contains((Object[]) StepInvariant.values());
    }

    @Test
    void lagMayFollowACountThatTheScriptDictated() {
        assertThat(titles(SET_UP + "XGROUP SETID s g 2 ENTRIESREAD 1")).isEmpty();
    }

    @Test
    void aDuplicateGivesAnOldIdAndTrimsNothing() {
        assertThat(titles(SET_UP + "XADD s IDMP p a * f v; XADD s IDMP p a MAXLEN 0 * f v"))
                .isEmpty();
    }

    @Test
    void aConsumerWithoutANameIsNotNobody() {
        assertThat(titles(SET_UP + "XCLAIM s g \"\" 0 1 TIME 0; XNACK s g FAIL IDS 1 2"))
                .isEmpty();
    }

    @Test
    void aStepAfterWhichNoKeyIsDumpedMayHaveChangedThemAll() {
        String manyKeys = IntStream.range(0, 9)
                .mapToObj(key -> "XADD s" + key + " 2 f v;")
                .collect(joining());

        assertThat(titles(manyKeys + "FLUSHALL; XADD s8 1 f v")).isEmpty();
    }

    @Test
    void anAckedTrimMayStopShort() {
        assertThat(titles(SET_UP + "XTRIM s MAXLEN 0 ACKED")).isEmpty();
    }

    private static List<String> titles(String steps, Defect... defects) {
        return InvariantChecker.check(
                        PlantedTarget.with(defects).run(Script.of(steps.split(";", -1))), new Suppressions())
                .stream()
                .map(Mismatch::title)
                .toList();
    }

    private static Arguments dumping(Invariant rule, String field, UnaryOperator<Reply> wrong) {
        return arguments(rule, "XLEN s", misreporting("XINFO STREAM", dump -> changing(dump, field, wrong)));
    }

    private static Arguments doing(Invariant rule, String asked, String done) {
        return arguments(rule, asked, new Defect() {
            @Override
            public Step.Command mishear(Step.Command command) {
                return command.equals(StepText.parse(asked)) ? (Step.Command) StepText.parse(done) : command;
            }
        });
    }

    private static Reply id(String text) {
        return new Reply.Bulk(Bytes.of(text));
    }

    private static Reply reversed(Reply list) {
        List<Reply> items = new ArrayList<>(list.items());
        Collections.reverse(items);
        return new Reply.Array(items);
    }
}
