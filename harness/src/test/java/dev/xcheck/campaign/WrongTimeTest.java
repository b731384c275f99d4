package dev.xcheck.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.Case.Header;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.result.Finding;
import dev.xcheck.result.RunResult;
import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;
import dev.xcheck.target.Runner;
import dev.xcheck.target.ServerInfo;
import dev.xcheck.target.TestServers;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class WrongTimeTest {
    /** A real server whose dumps go on showing the first seen-time of a script. */
    private record NeverRefreshes(Runner real) implements Runner {
        @Override
        public ServerInfo server() {
            return real.server();
        }

        @Override
        public Trace run(Script script) {
            Trace trace = real.run(script);
            AtomicReference<Reply> first = new AtomicReference<>();
            UnaryOperator<Reply> stale =
                    time -> first.updateAndGet(earlier -> Objects.requireNonNullElse(earlier, time));
            List<Trace.Exchange> exchanges = trace.exchanges().stream()
                    .map(step -> withSeenTime(step, stale))
                    .toList();
            return new Trace(script, exchanges, trace.copies(), trace.fault());
        }

        private static Trace.Exchange withSeenTime(Trace.Exchange step, UnaryOperator<Reply> change) {
            List<Trace.Observation> state = step.state().stream()
                    .map(dump ->
                            new Trace.Observation(dump.query(), Defects.changing(dump.reply(), "seen-time", change)))
                    .toList();
            return new Trace.Exchange(step.reply(), step.woken(), state, step.clock());
        }

        @Override
        public void close() {
            real.close();
        }
    }

    @Test
    void aTimeThatIsNotRefreshedIsFiledWithTheWaitThatShowsItAndWithoutTheClock() {
        String read = "XREADGROUP GROUP g c STREAMS s >";
        Script script = Script.of("XGROUP CREATE s g 0 MKSTREAM", read, "XLEN s", "!wait 30", "XLEN s", read);

        RunResult run = Runs.on(
                () -> new NeverRefreshes(TestServers.any().open()),
                Runs.options(),
                campaign -> campaign.replayAlone(Case.of("script", script)));

        assertThat(Runs.bugs(run, Finding.Status.NEW)).singleElement().satisfies(finding -> {
            assertThat(finding.script().lines()).hasSize(4).anyMatch(line -> line.startsWith("!wait"));
            assertThat(finding.asCase().header(Header.ACTUAL)).isEmpty();
        });
    }
}
