package dev.xcheck.check.portable;

import static java.util.function.Predicate.not;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.campaign.Defects;
import dev.xcheck.campaign.PlantedTarget;
import dev.xcheck.campaign.PlantedTarget.Defect;
import dev.xcheck.cases.Waiver;
import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Deviation;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.PortableFidelity;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.oracle.Checkers;
import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the portable level goes on past, and what its tolerances must not cover. */
class PortableCheckerTest {
    private static final Profile PROFILE = Profile.named("redis-8.8.0").withoutDefects();
    private static final List<String> ONE_PENDING = List.of(
            "XADD s 1-0 f v", "XADD s 2-0 f v", "XGROUP CREATE s g 0", "XREADGROUP GROUP g c COUNT 1 STREAMS s >");
    private static final Defect LISTS_GROUPS_BACKWARDS = Defects.misreporting("XINFO GROUPS", right -> {
        List<Reply> groups = new ArrayList<>(right.items());
        Collections.reverse(groups);
        return right instanceof Reply.Array ? new Reply.Array(groups) : right;
    });

    @Test
    void findsNothingInAServerWithoutBugs() {
        assertThat(titles(List.of(), "XACK s g 1-0", "XDEL s 2-0", "XTRIM s MAXLEN 0"))
                .isEmpty();
    }

    @Test
    void blamesLostDataOnOneStepAndComparesTheRest() {
        List<Defect> defects =
                List.of(Defects.mishearing("XDEL", "9-0", "2-0"), Defects.mishearing("XACK", "1-0", "9-0"));

        assertThat(titles(defects, "XDEL s 9-0", "XLEN s", "XRANGE s - +", "XACK s g 1-0", "XPENDING s g"))
                .containsExactly("XDEL loses entries", "XACK leaves pending records that should not be there");
    }

    @Test
    void aWrongReplyAfterLostDataIsStillFound() {
        List<Defect> defects = List.of(
                Defects.mishearing("XDEL", "9-0", "2-0"), Defects.misreporting("XLEN", right -> Reply.Int.of(7)));

        assertThat(titles(defects, "XDEL s 9-0", "XLEN s"))
                .containsExactly("XDEL loses entries", "XLEN answers with too high a number");
    }

    @Test
    void anotherOrderIsOneFinding() {
        assertThat(titles(List.of(LISTS_GROUPS_BACKWARDS), "XGROUP CREATE s h $", "XADD s 3-0 f v", "XACK s g 1-0"))
                .containsExactly("XINFO GROUPS does not list by name");
    }

    @Test
    void anotherOrderHidesNoWrongPosition() {
        List<Defect> defects = List.of(LISTS_GROUPS_BACKWARDS, Defects.mishearing("XGROUP SETID", "0", "$"));

        assertThat(titles(defects, "XGROUP CREATE s h $", "XGROUP SETID s g 0"))
                .contains("XGROUP SETID leaves a group's last-delivered-id too high");
    }

    @Test
    void anIdleTimeMayNotBeOffByMoreThanTheScriptHasTaken() {
        assertThat(titles(List.of(Defects.mishearing("XCLAIM", "5000", "5001")), "XCLAIM s g c 0 1-0 IDLE 5000"))
                .isEmpty();
        assertThat(titles(List.of(Defects.mishearing("XCLAIM", "5000", "5100")), "XCLAIM s g c 0 1-0 IDLE 5000"))
                .containsExactly("Wrong idle after XCLAIM");
    }

    @Test
    void aWaiverCoversNoLossOfData() {
        Waiver waiver = new Waiver(Deviation.ACCEPTS_INVALID, List.of());

        assertThat(check(List.of(Defects.mishearing("XDEL", "x", "9-0")), "XDEL s x"))
                .singleElement()
                .matches(waiver::covers);
        assertThat(check(List.of(Defects.mishearing("XDEL", "x", "2-0")), "XDEL s x"))
                .singleElement()
                .matches(not(waiver::covers));
    }

    @Test
    void aWaiverCoversOnlyItsKindAndItsCommand() {
        Mismatch order =
                check(List.of(LISTS_GROUPS_BACKWARDS), "XGROUP CREATE s h $").get(0);

        assertThat(new Waiver(Deviation.ORDER, List.of("XINFO", "GROUPS")).covers(order))
                .isTrue();
        assertThat(new Waiver(Deviation.ORDER, List.of("XINFO", "CONSUMERS")).covers(order))
                .isFalse();
        assertThat(new Waiver(Deviation.FORM, List.of()).covers(order)).isFalse();
    }

    private static List<String> titles(List<Defect> defects, String... steps) {
        return check(defects, steps).stream().map(Mismatch::title).toList();
    }

    private static List<Mismatch> check(List<Defect> defects, String... steps) {
        Script script =
                Script.of(Stream.concat(ONE_PENDING.stream(), Stream.of(steps)).toArray(String[]::new));
        Trace trace = new PlantedTarget(PROFILE, defects)
                .run(
                        script,
                        (step, keys, named, whole) -> Stream.of(
                                        "TYPE s",
                                        "XRANGE s - +",
                                        "XINFO STREAM s",
                                        "XINFO GROUPS s",
                                        "XPENDING s g - + 100",
                                        "XINFO CONSUMERS s g")
                                .map(query -> Quoting.split(Bytes.of(query)))
                                .toList());
        return new Checkers(Set.of(CheckKind.REPLY, CheckKind.STATE), new PortableFidelity())
                .check(trace, PROFILE)
                .mismatches();
    }
}
