package dev.xcheck.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.Corpus;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Release;
import dev.xcheck.model.profile.UnconfirmedRule;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.result.Finding;
import dev.xcheck.result.Finding.Status;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.Verdict;
import dev.xcheck.target.Target;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the gate says on the day that a defect is fixed, or that a release changes what the model only assumes. */
@Tag("slow")
class FixedDefectsTest {
    private static final Budget FEW = new Budget(1, 30, Optional.empty());
    private static final Release RUN = Release.of("redis", "8.8.0");
    private static final Release NEWER = Release.of("redis", "8.14.0");

    static Stream<String> defects() {
        return Corpus.bundled().stream()
                .filter(stored -> releaseWith(stored).isPresent())
                .map(Case::id)
                .distinct();
    }

    @ParameterizedTest
    @MethodSource("defects")
    void aServerWithoutADefectOfItsReleaseHasItFixedAndPasses(String id) {
        Case defect = Corpus.bundled().stream()
                .filter(stored -> stored.id().equals(id))
                .findFirst()
                .orElseThrow();
        Release release = releaseWith(defect).orElseThrow();
        Profile profile = defect.quirk()
                .map(quirk -> Profile.of(release).with(quirk, false))
                .orElse(Profile.of(release).withoutDefects());
        RunResult run = gate(new ModelTarget(release, profile));
        assertThat(ids(run, Status.NEW)).isEmpty();
        assertThat(ids(run, Status.FIXED)).contains(id);
        assertThat(run.verdict()).isEqualTo(Verdict.PASS);
    }

    @Test
    void aCrashCaseThatPassesWithAnotherAllocatorIsNotFixed() {
        RunResult run = gate(new ModelTarget(RUN, Profile.of(RUN), "libc", reply -> reply));
        assertThat(ids(run, Status.FIXED)).doesNotContain("node-bytes-lowered");
        assertThat(run.cases())
                .anyMatch(result -> result.id().equals("node-bytes-lowered")
                        && result.reason().orElse("").contains("libc"));
    }

    @Test
    void anotherCountOfRadixNodesIsANoticeOnlyOnANewerRelease() {
        RunResult newer = gate(changing(NEWER, "radix-tree-nodes"));
        assertThat(newer.verdict()).isEqualTo(Verdict.PASS);
        assertThat(newer.notices()).anyMatch(notice -> notice.contains("radix-tree-nodes"));
        assertThat(ids(newer, Status.KNOWN)).contains("lastid-stale-lag");
        assertThat(gate(changing(RUN, "radix-tree-nodes")).verdict()).isEqualTo(Verdict.FAIL);
        assertThat(gate(changing(NEWER, "radix-tree-keys")).verdict()).isEqualTo(Verdict.FAIL);
    }

    @Test
    void aNewVariationIsANoticeOnlyOnANewerRelease() {
        RunResult newer = gate(new ModelTarget(NEWER, Profile.of(NEWER).with(Quirk.NESTING_ABORTS, true)));
        assertThat(newer.verdict()).isEqualTo(Verdict.PASS);
        assertThat(newer.notices()).anyMatch(notice -> notice.contains("nesting-aborts"));
        assertThat(ids(gate(new ModelTarget(RUN, Profile.of(RUN).with(Quirk.NESTING_ABORTS, true))), Status.NEW))
                .contains("nesting-aborts");
    }

    @Test
    void aFixOfAnotherFormIsFixedWithANoticeOnlyOnANewerRelease() {
        RunResult newer = replay(clampingLag(NEWER), "overread-negative-lag");
        assertThat(ids(newer, Status.FIXED)).contains("overread-negative-lag");
        assertThat(ids(newer, Status.NEW)).isEmpty();
        assertThat(newer.notices()).anyMatch(notice -> notice.contains(UnconfirmedRule.OVERREAD_FIX.text()));
        assertThat(replay(clampingLag(RUN), "overread-negative-lag").verdict()).isEqualTo(Verdict.FAIL);
    }

    @Test
    void aDevelopmentBuildMayLackWhatCameAfterTheNewestReleaseThatWasRun() {
        Release unstable = Release.of("redis", "255.255.255");
        assertThat(gate(new ModelTarget(unstable, Profile.of(RUN))).verdict()).isEqualTo(Verdict.PASS);
        assertThat(gate(new ModelTarget(unstable, Profile.of(NEWER))).verdict()).isEqualTo(Verdict.PASS);
        assertThat(ids(
                        gate(new ModelTarget(unstable, Profile.of(RUN).with(Quirk.APPROX_ACKED_NOOP, true))),
                        Status.NEW))
                .contains("approx-acked-noop");
        assertThat(ids(gate(new ModelTarget(NEWER, Profile.of(RUN))), Status.NEW))
                .contains("read-limits", "setid-negative-lag");
    }

    @Test
    void aDevelopmentBuildMustKeepTheFixesOfTheLineThatItsProbesShow() {
        Release unstable = Release.of("redis", "255.255.255");
        Profile older = Profile.named("redis-8.10");

        assertThat(gate(new ModelTarget(unstable, older)).verdict()).isEqualTo(Verdict.PASS);
        assertThat(ids(gate(new ModelTarget(unstable, older.with(Quirk.ENTRIES_ADDED_WRAPS, true))), Status.NEW))
                .contains("entries-added-wraps");
        assertThat(ids(
                        gate(new ModelTarget(unstable, Profile.of(NEWER).with(Quirk.SETID_NEGATIVE_LAG, true))),
                        Status.NEW))
                .contains("setid-negative-lag");
    }

    @Test
    void aCommandThatANewerValkeyTakesUpIsANotice() {
        Release next = Release.of("valkey", "9.4.0");
        UnaryOperator<Reply> ownCount = reply -> Defects.changing(reply, "nacked-count", count -> Reply.Nil.BULK);
        RunResult newer = gate(new ModelTarget(next, Profile.of(next).with(Feature.XNACK, true), "jemalloc", ownCount));
        assertThat(ids(newer, Status.NEW)).isEmpty();
        assertThat(newer.verdict()).isEqualTo(Verdict.PASS);
        assertThat(newer.notices()).anyMatch(notice -> notice.contains("XNACK"));
        assertThat(gate(new ModelTarget(NEWER, Profile.of(NEWER), "jemalloc", ownCount))
                        .verdict())
                .isEqualTo(Verdict.FAIL);
    }

    /** It still counts past entries-added, and shows a lag of 0 for that. */
    private static Target clampingLag(Release release) {
        return new ModelTarget(
                release,
                Profile.of(release).withoutDefects().with(Quirk.OVERREAD_NEGATIVE_LAG, true),
                "jemalloc",
                reply -> Defects.changing(
                        reply,
                        "lag",
                        lag -> lag instanceof Reply.Int number ? new Reply.Int(Math.max(0, number.value())) : lag));
    }

    private static Target changing(Release release, String field) {
        return new ModelTarget(
                release,
                Profile.of(release),
                "jemalloc",
                reply -> Defects.changing(reply, field, count -> new Reply.Int(((Reply.Int) count).value() + 7)));
    }

    private static Optional<Release> releaseWith(Case defect) {
        return Stream.of("8.8.0", "8.12.0", "8.6.0", "8.2.0", "7.4.0", "7.2.0", "7.0.0")
                .map(version -> Release.of("redis", version))
                .filter(defect.known()::contains)
                .findFirst();
    }

    private static RunResult gate(Target target) {
        return Runs.on(target, Runs.options(), campaign -> campaign.gate(FEW));
    }

    private static RunResult replay(Target target, String id) {
        return Runs.on(
                target,
                Runs.options(),
                campaign -> campaign.replay(Corpus.bundled().stream()
                        .filter(stored -> stored.id().equals(id))
                        .toList()));
    }

    private static List<String> ids(RunResult run, Status status) {
        return run.findings().stream()
                .filter(finding -> finding.status() == status)
                .map(Finding::id)
                .toList();
    }
}
