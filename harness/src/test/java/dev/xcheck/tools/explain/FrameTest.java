package dev.xcheck.tools.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.xcheck.cases.Case;
import dev.xcheck.junit.Scripts;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.script.BadInputException;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FrameTest {
    /**
     * Nodes of 1-0 and 2-0, and of 3-0 and 4-0. Group g has acknowledged 1-0, has 2-0 pending, and has read no more.
     */
    private static final String QUEUE = """
            XADD s 1-0 f v
            XADD s 2-0 f v
            XADD s 3-0 f v
            XADD s 4-0 f v
            XGROUP CREATE s g 0
            XREADGROUP GROUP g c COUNT 2 STREAMS s >
            XACK s g 1-0
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            XTRIM s MAXLEN 0 ACKED          | 2-0 kept: pending in group g
            XTRIM s MAXLEN 0 ACKED          | 3-0, 4-0 kept: not yet read by group g
            XTRIM s MAXLEN 3                | 1-0 trimmed: beyond the threshold
            XTRIM s MINID 2                 | 2-0, 3-0, 4-0 kept: within the threshold
            XTRIM s MAXLEN ~ 1              | 3-0, 4-0 kept: ~ removes only whole nodes, and not all of node 3-0 is beyond the threshold
            XTRIM s MAXLEN ~ 0 LIMIT 3      | 3-0, 4-0 kept: node 3-0 would take the trim past its LIMIT
            XDEL s 2-0                      | 2-0 deleted: the command names it; its pending record in group g is left dangling
            XDEL s 9-0                      | 9-0 absent: there is no such entry
            XDELEX s DELREF IDS 1 2-0       | 2-0 deleted: the command names it; DELREF drops its pending record in group g
            XDELEX s ACKED IDS 1 1-0        | 1-0 deleted: the command names it; every group has read it, and none has it pending
            XACKDEL s g IDS 1 3-0           | 3-0 kept: not pending in the group that the command names
            """)
    void saysWhyAnEntryGoesOrStays(String command, String why) {
        assertThat(items(last(QUEUE + command).decisions()))
                .map(one -> one.ids() + " " + one.outcome() + ": " + one.reason())
                .contains(why);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            XADD s 5-0 f v                           | Stream s opens node 5-0.
            XDEL s 3-0 4-0                           | Stream s frees node 3-0.
            XCLAIM s g d 0 2-0                       | Group g passes 2-0 to d.
            XREADGROUP GROUP g d CLAIM 0 STREAMS s > | Group g passes 2-0 to d.
            XNACK s g FAIL IDS 1 2-0                 | Group g passes 2-0 to (nobody).
            XREADGROUP GROUP g c STREAMS s 0         | Group g updates its pending record of 2-0.
            XADD s IDMP p i * f v                    | Stream s remembers 1 more idempotent ID.
            SET s x                                  | Key s holds a new string.
            !wait 1500                               | The clock moves on by 1,500 ms, and so does the idle time of 1 pending record.
            CONFIG SET stream-node-max-entries 5     | The node limits are now 5 entries and 4096 bytes.
            """)
    void saysWhatChanged(String command, String change) {
        assertThat(items(last(QUEUE + command).changes())).contains(change);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            XDELEX s ACKED IDS 3 1-0 2-0 9-0       | 1 for 1-0: deleted.
            XDELEX s ACKED IDS 3 1-0 2-0 9-0       | 2 for 2-0: not deleted, since a group has yet to read or acknowledge it.
            XDELEX s IDS 1 9-0                     | -1 for 9-0: there is no such entry.
            XDELEX s IDS 1 9-0 IDS 1 1-0           | 1 for 1-0: deleted.
            XACKDEL s g IDS 2 2-0 3-0              | 1 for 2-0: acknowledged and deleted.
            XACKDEL s g IDS 2 2-0 3-0              | -1 for 3-0: not pending in this group, so nothing is done.
            XREADGROUP GROUP g c STREAMS s >       | From s, the reader gets 2 entries (3-0, 4-0).
            XDEL s 2-0~XAUTOCLAIM s g d 0 0        | Dropped the dangling records of 1 entry (2-0).
            XCLAIM s g d 0 2-0 JUSTID              | Claimed 1 entry (2-0).
            MULTI~XLEN s~XTRIM s MAXLEN 3~EXEC     | 2) XTRIM: Trimmed 1 entry.
            XGROUP CREATE s g 0                    | The stream has a group of that name already.
            TTL s                                  | The key never expires.
            @1 XREAD BLOCK 5 STREAMS s $~!wait 9   | The wait is over, and nothing came.
            XREAD BLOCK 0 STREAMS s $~XADD s 5 f v | start the line with @1.
            """)
    void putsAReplyInWords(String steps, String meaning) {
        assertThat(last(QUEUE + steps.replace('~', '\n')).answers())
                .flatMap(answer -> items(answer.meaning()))
                .anyMatch(line -> line.endsWith(meaning));
    }

    @Test
    void drawsTheDatabaseOfTheStepsClient() {
        Frame frame = last(QUEUE + "@1 SELECT 3\n@1 XADD t 1 f v");
        assertThat(frame.database()).isEqualTo(3);
        assertThat(items(frame.keys())).map(KeyDrawing::name).containsExactly("t");
    }

    @Test
    void aDuplicateAddIsExplainedUntilItsIdExpires() {
        String add = "XADD s IDMP p i * f v\n";
        Frame duplicate = last(add + add);

        assertThat(duplicate.remarks()).singleElement().asString().contains("nothing is added");
        assertThat(items(items(duplicate.keys()).get(0).producers().pairs()))
                .map(ProducersDrawing.Row::memory)
                .containsExactly(new ProducersDrawing.Memory("p", "i", "1700000000000-0"));
        assertThat(items(last(add + "!wait 60000\n!wait 40000").changes()))
                .containsExactly("The clock moves on by 40,000 ms.", "Stream s forgets 1 idempotent ID.");
    }

    @Test
    void aWaitEndsWithWhicheverIsDueFirst() {
        String read = QUEUE + "XGROUP SETID s g $\n@1 XREADGROUP GROUP g d BLOCK %d CLAIM 200 STREAMS s >\n!wait %d";

        assertThat(last(read.formatted(300, 100)).clients()).containsExactly("client 1 is blocked");
        assertThat(answers(last(read.formatted(100, 500)))).containsExactly("(nil array)");
        assertThat(answers(last(read.formatted(300, 500))))
                .containsExactly("[[\"s\", [[\"2-0\", [\"f\", \"v\"], 200, 1]]]]");
    }

    @Test
    void theStepsOwnKeyIsDrawnFirst() {
        assertThat(items(last("XADD a 1 f v\nXADD b 1 f v\nXLEN b").keys()))
                .map(KeyDrawing::name)
                .containsExactly("b", "a");
    }

    @Test
    void aLongListKeepsItsEndsAndWhatWasTouched() {
        List<AbridgedItem<Integer>> shown =
                AbridgedItem.some(IntStream.range(0, 100).boxed().toList(), 4, i -> i == 50, i -> i);

        assertThat(shown)
                .map(one -> one.item() == null
                        ? one.skipped() + " more"
                        : one.item().toString())
                .containsExactly("0", "1", "48 more", "50", "48 more", "99");
    }

    @Test
    void aScriptPastTheLimitIsRefused() {
        assertThatThrownBy(() -> Explanation.of(Explanations.of("XLEN s\n".repeat(2_001))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("at most 2,000 steps");
    }

    @ParameterizedTest
    @CsvSource({"redis <8.8.0, redis 8.2.3", "redis >=8.8.0, redis 8.8.3"})
    void aCaseOpensBesideAReleaseThatFailsIt(String known, String beside) {
        assertThat(Explanation.of(Explanations.of("XLEN s").with(Case.Header.KNOWN, known))
                        .beside())
                .hasToString(beside);
    }

    @Property(tries = 40, seed = "1")
    void everyReplyHasItsMeaningAndEveryRemovalItsReason(@ForAll("scripts") Script script) {
        StepPlayer player = new StepPlayer(script, Profile.intended(), 0);
        for (Step step : script.steps()) {
            StepState state = player.playNext();
            Frame frame = Frame.of(step, state);
            assertThat(frame.answers()).noneMatch(answer -> answer.meaning().isEmpty());
            PolicyComparison.of(step, state)
                    .ifPresent(table -> assertThat(table.rows())
                            .noneMatch(row -> row.reply().startsWith("(error)")));
            boolean removes = step instanceof Step.Command command
                    && List.of("XADD", "XTRIM", "XDEL", "XDELEX", "XACKDEL").contains(command.name())
                    && items(frame.changes()).stream().anyMatch(change -> change.matches("Stream .* loses .*"));
            if (removes) {
                assertThat(items(frame.decisions()))
                        .map(RemovalReasons.Decision::outcome)
                        .containsAnyOf("trimmed", "deleted");
            }
        }
    }

    @Provide
    Arbitrary<Script> scripts() {
        return Scripts.arbitrary(Profile.intended());
    }

    private static Frame last(String steps) {
        Script script = Explanations.of(steps).script();
        int last = script.steps().size() - 1;
        Step step = script.steps().get(last);
        return Frame.of(step, new StepPlayer(script, Profile.intended(), last).playNext());
    }

    private static List<String> answers(Frame frame) {
        return frame.answers().stream().map(answer -> answer.reply().toString()).toList();
    }

    private static <T> List<T> items(List<AbridgedItem<T>> shown) {
        return shown.stream().map(AbridgedItem::item).filter(Objects::nonNull).toList();
    }
}
