package dev.xcheck.report;

import dev.xcheck.explain.Lesson;
import dev.xcheck.finding.Case;
import dev.xcheck.finding.Finding;
import dev.xcheck.finding.Finding.Status;
import dev.xcheck.finding.Run;
import dev.xcheck.page.Browser;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Times how long large pages take to open. Takes the {@code --out} of a run with findings, and writes them there. */
public final class PagesBenchmark {
    private static final int FINDINGS = 200;
    private static final int STEPS = 1_000;
    private static final int OPENINGS = 5;

    /** Milliseconds from the start of navigation until a frame has been drawn after loading. */
    private static final String UNTIL_DRAWN =
            "return new Promise(done => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))";

    private PagesBenchmark() {}

    public static void main(String[] args) throws IOException {
        Path folder = Path.of(args[0]);
        Run run = new OutFolder(folder).read().orElseThrow();
        try (Browser browser = new Browser()) {
            time(browser, folder.resolve("large-report.html"), () -> RunPage.write(enlarged(run)));
            time(
                    browser,
                    folder.resolve("large-explain.html"),
                    () -> Lesson.of(jobQueue()).toHtml());
        }
    }

    private static void time(Browser browser, Path file, Supplier<String> page) throws IOException {
        long start = System.nanoTime();
        Files.writeString(file, page.get());
        double writing = (System.nanoTime() - start) / 1e9;
        long[] millis = new long[OPENINGS];
        for (int i = 0; i < OPENINGS; i++) {
            browser.open(file.toUri());
            millis[i] = ((Number) browser.run(UNTIL_DRAWN)).longValue();
        }
        System.out.printf(
                "%s  %.1f MB  written in %.1f s  opened in %s ms%n",
                file.getFileName(), Files.size(file) / 1e6, writing, Arrays.toString(millis));
    }

    /** The run's findings over and over, each under a name of its own. */
    private static Run enlarged(Run run) {
        List<Finding> findings = IntStream.range(0, FINDINGS)
                .mapToObj(i -> {
                    Finding one = run.findings().get(i % run.findings().size());
                    return new Finding(
                            one.id() + "-" + i,
                            true,
                            Status.NEW,
                            one.symptom(),
                            one.severity(),
                            one.asCase(),
                            one.step(),
                            one.evidence(),
                            one.serverLog(),
                            one.provenance());
                })
                .toList();
        return new Run(
                run.subject(),
                run.terms(),
                run.shard(),
                run.seconds(),
                run.tally(),
                run.pace(),
                run.untested(),
                run.notices(),
                findings,
                run.cases(),
                run.cutShort());
    }

    /** Three queues whose entries and pending lists keep growing, and which Redis 8.2.3 trims differently. */
    private static Case jobQueue() {
        List<Step> steps = Stream.concat(
                        IntStream.range(0, 3).mapToObj(key -> "XGROUP CREATE q" + key + " g 0 MKSTREAM"),
                        IntStream.range(1, STEPS).boxed().flatMap(PagesBenchmark::round))
                .limit(STEPS)
                .map(StepText::parse)
                .toList();
        Script example = Lesson.example().script();
        return Case.of("job queues", example.withSteps(steps));
    }

    private static Stream<String> round(int number) {
        return """
                XADD KEY ID-1 task resize
                XADD KEY ID-2 task email
                XADD KEY ID-3 task backup
                XREADGROUP GROUP g c COUNT 2 STREAMS KEY >
                XACK KEY g ID-1
                !wait 10
                XTRIM KEY MAXLEN ~ 20 ACKED
                """.replace("KEY", "q" + number % 3)
                .replace("ID", Integer.toString(number))
                .lines();
    }
}
