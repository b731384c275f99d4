package dev.xcheck.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.state.Consumer;
import dev.xcheck.model.state.GroupView;
import dev.xcheck.model.state.PendingEntry;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.model.state.StreamView;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;

class ModelPropertiesTest {
    /** A word with slashes offers a choice, an at sign stands for a small ID, and an underscore for no word. */
    private static final List<String> SHAPES = List.of(
            "XADD s * f v",
            "XADD s/t @/9-* f/g v",
            "XADD s MAXLEN ~/= 1/4 _/DELREF/ACKED * f v",
            "XTRIM s MAXLEN/MINID ~/= 0/2/5 _/DELREF/ACKED",
            "XDEL s @ @",
            "XDELEX s _/DELREF/ACKED IDS 2 @ @",
            "XACKDEL s g/h _/DELREF/ACKED IDS 2 @ @",
            "XSETID s @ MAXDELETEDID @",
            "XRANGE/XREVRANGE s @ @ COUNT 2",
            "XREAD BLOCK 5 STREAMS s t $/+ @",
            "XREADGROUP GROUP g/h a/b COUNT 2 _/NOACK STREAMS s >/0",
            "XREADGROUP GROUP g/h a/b BLOCK 0 STREAMS s >",
            "XACK s g/h @",
            "XPENDING s g IDLE 1 @ @ 5 _/a",
            "XCLAIM s g/h a/b 0 @ @ _/FORCE LASTID @",
            "XAUTOCLAIM s g/h a/b 0 @ COUNT 1",
            "XGROUP CREATE s/t g/h 0/$ MKSTREAM",
            "XGROUP SETID s g/h @ ENTRIESREAD 1",
            "XGROUP CREATECONSUMER/DELCONSUMER s g/h a/b",
            "XGROUP/XINFO DESTROY/CONSUMERS s g/h",
            "XINFO STREAM s FULL COUNT 1",
            "RENAME/COPY/SET/DEL t s/t _/REPLACE",
            "CONFIG SET stream-node-max-entries/stream-node-max-bytes 1/2/3/60",
            "MULTI/EXEC/EXEC/WATCH _/_/s",
            "CLIENT UNBLOCK 1/2 _/ERROR");

    private static final String SMALL_IDS = "1/1-1/1-2/1-3/1-5/2/3";

    private record Step(int client, List<Bytes> words) {}

    @Provide
    Arbitrary<List<Step>> scripts() {
        return scriptsOf(commands());
    }

    /** Good commands, cut short or with one word put in or replaced. */
    @Provide
    Arbitrary<List<Step>> mangledScripts() {
        Arbitrary<Bytes> junk = Arbitraries.oneOf(
                Arbitraries.strings().withCharRange('\0', '\377').ofMaxLength(3).map(Bytes::new),
                Arbitraries.longs().map(Bytes::of),
                Arbitraries.of(Bytes.list("(", "-*", "+", "(0-0", StreamId.MAX.toString(), "(" + StreamId.MAX)),
                commands().map(words -> words.get(words.size() / 2)));
        Arbitrary<List<Bytes>> mangled = Combinators.combine(
                        commands(),
                        Arbitraries.integers().between(0, 11),
                        junk,
                        Arbitraries.integers().between(0, 2))
                .as((words, place, word, kind) -> {
                    int at = place % words.size();
                    List<Bytes> result = new ArrayList<>(words.subList(0, at));
                    if (kind < 2) {
                        result.add(word);
                        result.addAll(words.subList(at + kind, words.size()));
                    }
                    return result;
                });
        return scriptsOf(Arbitraries.frequencyOf(List.of(Tuple.of(1, commands()), Tuple.of(2, mangled))));
    }

    @Property(tries = 200, seed = "1")
    void stateStaysConsistent(@ForAll("scripts") List<Step> script) {
        Model model = new Session().model;
        for (Step step : script) {
            run(model, List.of(step));
            model.keyspace().stream(Bytes.of("s")).ifPresent(ModelPropertiesTest::assertConsistent);
        }
    }

    @Property(tries = 300, seed = "1")
    void anyWordsGetAReplyOrBlock(@ForAll("mangledScripts") List<Step> script, @ForAll Protocol protocol) {
        Model model = new Model(Profile.named("redis-8.2.3"), protocol);
        for (Step step : script) {
            for (Outcome outcome : run(model, List.of(step))) {
                assertThat(outcome.reply().isEmpty()).isEqualTo(model.isBlocked(step.client()));
            }
        }
    }

    @Property(tries = 100, seed = "1")
    void aCopyGoesItsOwnWay(@ForAll("scripts") List<Step> past, @ForAll("scripts") List<Step> future) {
        Model original = new Model(Profile.named("redis-8.2.3"), Protocol.RESP2);
        run(original, past);
        Model copy = original.copy();

        // State that the two shared would be changed by the first run, and state left out would be missed by the
        // second.
        assertThat(run(original, future)).isEqualTo(run(copy, future));
    }

    private static void assertConsistent(StreamView stream) {
        assertThat(stream.nodes().values().stream()
                        .flatMap(node -> node.live().stream())
                        .sorted()
                        .toList())
                .isEqualTo(List.copyOf(stream.entries().keySet()));
        assertThat(stream.entries().higherKey(stream.lastId())).isNull();
        assertThat(stream.entriesAdded()).isGreaterThanOrEqualTo(stream.length());
        for (GroupView group : stream.groups().values()) {
            Map<StreamId, PendingEntry> owned = new HashMap<>();
            for (Consumer consumer : group.consumers().values()) {
                assertThat(consumer.pending().values())
                        .allMatch(record -> record.owner().equals(consumer.name()));
                owned.putAll(consumer.pending());
            }
            assertThat(owned).isEqualTo(group.pending());
        }
    }

    /** The clock stands still, so automatic IDs stay among the small ones. A blocked client's steps are left out. */
    private static List<Outcome> run(Model model, List<Step> script) {
        List<Outcome> outcomes = new ArrayList<>();
        for (Step step : script) {
            if (!model.isBlocked(step.client())) {
                outcomes.add(model.apply(step.client(), step.words(), () -> 1));
            }
        }
        return outcomes;
    }

    private static Arbitrary<List<Step>> scriptsOf(Arbitrary<List<Bytes>> commands) {
        return Combinators.combine(Arbitraries.integers().between(0, 5), commands)
                .as(Step::new)
                .list()
                .ofMinSize(40)
                .ofMaxSize(120);
    }

    private static Arbitrary<List<Bytes>> commands() {
        return Arbitraries.oneOf(
                SHAPES.stream().map(ModelPropertiesTest::command).toList());
    }

    private static Arbitrary<List<Bytes>> command(String pattern) {
        List<Arbitrary<String>> words = Arrays.stream(
                        pattern.replace("@", SMALL_IDS).split(" ", -1))
                .map(word -> Arbitraries.of(word.split("/", -1)))
                .toList();
        return Combinators.combine(words)
                .as(chosen -> chosen.stream()
                        .filter(word -> !word.equals("_"))
                        .map(Bytes::of)
                        .toList());
    }
}
