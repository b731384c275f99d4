package dev.xcheck.tools.record;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import dev.xcheck.target.Runner;
import dev.xcheck.target.TestServers;
import dev.xcheck.target.run.ServerTarget;
import dev.xcheck.tools.paste.PastedScript;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A recorded workload, replayed on another server, leaves its streams as the live one had them. */
class RecordingTest {
    private static final Pattern TIME = Pattern.compile("\\d{13}(-\\d+)?");

    @Test
    void aJedisPipeline() throws Exception {
        assertEndsAlike(OrderPipeline.command(), "orders", "session");
    }

    @Test
    void aBullMqQueue() throws Exception {
        String program = Path.of(
                        getClass().getResource("/dev/xcheck/record/queue.js").toURI())
                .toString();

        assertEndsAlike(List.of("env", "NODE_PATH=" + TestServers.nodeModules(), "node", program), "bull:mail:events");
    }

    private static void assertEndsAlike(List<String> command, String... streams) throws Exception {
        ServerTarget target = TestServers.target(TestServers.named("redis-8.8.0"));
        List<List<Bytes>> queries =
                StateQueries.whole(Stream.of(streams).map(Bytes::of).toList());
        try (Recording recording = new Recording(target.launcher());
                Runner runner = target.open()) {
            assertThat(recording.run(command, 0)).isZero();
            PastedScript recorded = recording.read("the recording");
            List<Step> steps = Stream.concat(
                            recorded.script().steps().stream(),
                            queries.stream().map(query -> new Step.Command(0, query)))
                    .toList();
            List<Trace.Exchange> replayed =
                    runner.run(recorded.script().withSteps(steps)).exchanges();

            assertThat(recorded.doubts()).isEmpty();
            assertThat(recorded.script().commands()).anyMatch(Step.Command::mayBlock);
            assertThat(replayed.subList(steps.size() - queries.size(), steps.size()))
                    .map(exchange -> timeless(exchange.reply().orElseThrow()))
                    .containsExactlyElementsOf(queries.stream()
                            .map(query -> timeless(recording.session().control().ask(query)))
                            .toList())
                    .allMatch(dump -> dump.contains("entries-added"));
        }
    }

    private static String timeless(Reply dump) {
        return TIME.matcher(dump.toString()).replaceAll("T");
    }
}
