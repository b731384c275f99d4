package dev.xcheck.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.campaign.Defects;
import dev.xcheck.campaign.PlantedTarget;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Release;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.oracle.CheckResult;
import dev.xcheck.oracle.Checkers;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TolerancesTest {
    private static final Profile PROFILE = Profile.named("redis-8.8.0").withoutDefects();
    private static final Script ADD = Script.of("XADD s 1-0 f v");

    @Test
    void takesANewFieldForANoticeOnlyOnANewerRelease() {
        Trace trace = PlantedTarget.with(Defects.misreporting("XINFO STREAM", right -> {
                    List<Reply> fields = new ArrayList<>(right.items());
                    fields.addAll(2, List.of(new Reply.Bulk(Bytes.of("tier")), new Reply.Int(1)));
                    return new Reply.Array(fields);
                }))
                .run(ADD);

        assertThat(check(trace, new ExactFidelity(false, true)).mismatches()).isEmpty();
        assertThat(check(trace, new ExactFidelity(false, true)).notices())
                .containsExactly("XINFO STREAM has the field tier");
        assertThat(titles(trace, ExactFidelity.PLAIN)).containsExactly("XINFO STREAM has the unknown field tier");
    }

    @Test
    void takesANewOptionForANoticeOnlyOnANewerRelease() {
        Trace trace = PlantedTarget.with(Defects.mishearing("XTRIM", "SPARE", "KEEPREF"))
                .run(Script.of("XTRIM s MAXLEN 1 SPARE"));

        assertThat(check(trace, new ExactFidelity(false, true)).mismatches()).isEmpty();
        assertThat(check(trace, new ExactFidelity(false, true)).notices()).containsExactly("XTRIM accepts SPARE");
        assertThat(titles(trace, ExactFidelity.PLAIN)).containsExactly("XTRIM accepts an invalid command");
    }

    @Test
    void holdsANewerReleaseToTheFieldsThatTheModelKnows() {
        Trace trace = PlantedTarget.with(Defects.misreporting(
                        "XINFO STREAM", right -> Defects.changing(right, "entries-added", added -> new Reply.Int(7))))
                .run(ADD);

        assertThat(titles(trace, new ExactFidelity(false, true))).containsExactly("Wrong entries-added after XADD");
    }

    @Test
    void holdsAnApproximateTrimToItsBoundsAtThePortableLevel() {
        assertThat(titles(trimmedTo("2"), new PortableFidelity())).isEmpty();
        assertThat(titles(trimmedTo("1"), new PortableFidelity()))
                .containsExactly("XTRIM trims outside its documented bounds");
    }

    @Test
    void letsATransactionRunAfterAChangeToAGroupButNotAfterANewEntry() {
        Reply ran = new Reply.Array(List.of());

        assertThat(watching("XGROUP SETID s g 0", ran).mismatches()).isEmpty();
        assertThat(watching("XADD s 2-0 f v", ran).mismatches()).isNotEmpty();
    }

    @Test
    void letsATransactionBeAbortedAfterAFruitlessAckButNotGiveAWrongReply() {
        String ack = "XACK s g 1-0";

        assertThat(watching(ack, Reply.Nil.ARRAY).mismatches()).isEmpty();
        assertThat(watching("XLEN s", Reply.Nil.ARRAY).mismatches()).isNotEmpty();
        assertThat(watching(ack, new Reply.Array(List.of(new Reply.Int(1)))).mismatches())
                .isNotEmpty();
    }

    /** Runs the step between WATCH and an empty transaction, on a release that signals changes to groups. */
    private static CheckResult watching(String step, Reply toExec) {
        Script script = Script.of("XADD s 1-0 f v", "XGROUP CREATE s g $", "WATCH s", step, "MULTI", "EXEC");
        Trace trace = PlantedTarget.with(Defects.misreporting("EXEC", right -> toExec))
                .run(script);
        return check(trace, ExactFidelity.PLAIN.heldTo(Release.of("valkey", "9.0.7")));
    }

    /** A server that takes MAXLEN ~ 2 for an exact trim to this length, where Redis would remove nothing. */
    private static Trace trimmedTo(String length) {
        List<String> adds = List.of("XADD s 1-0 f v", "XADD s 2-0 f v", "XADD s 3-0 f v");
        Script asked = Script.of(
                Stream.concat(adds.stream(), Stream.of("XTRIM s MAXLEN ~ 2")).toArray(String[]::new));
        Script done = Script.of(Stream.concat(adds.stream(), Stream.of("XTRIM s MAXLEN " + length))
                .toArray(String[]::new));
        ModelRunner server = new ModelRunner(done, PROFILE);
        List<Trace.Exchange> exchanges = new ArrayList<>();
        List<List<Bytes>> queries = List.of(Bytes.list("TYPE", "s"), Bytes.list("XRANGE", "s", "-", "+"));
        while (exchanges.size() < asked.steps().size()) {
            Optional<Reply> reply =
                    server.play(done.steps().get(exchanges.size()), () -> 0).reply();
            exchanges.add(new Trace.Exchange(
                    reply,
                    List.of(),
                    queries.stream()
                            .map(query -> new Trace.Observation(query, server.read(query, 0)))
                            .toList(),
                    new Trace.Span(0, 0)));
        }
        return new Trace(asked, exchanges, List.of(), Optional.empty());
    }

    private static List<String> titles(Trace trace, Fidelity fidelity) {
        return check(trace, fidelity).mismatches().stream().map(Mismatch::title).toList();
    }

    private static CheckResult check(Trace trace, Fidelity fidelity) {
        return new Checkers(Set.of(CheckKind.REPLY, CheckKind.STATE), fidelity).check(trace, PROFILE);
    }
}
