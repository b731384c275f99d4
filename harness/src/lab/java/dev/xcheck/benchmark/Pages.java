package dev.xcheck.benchmark;

import dev.xcheck.cases.Case;
import dev.xcheck.io.AtomicFiles;
import dev.xcheck.report.folder.OutFolder;
import dev.xcheck.result.Finding;
import dev.xcheck.result.Finding.Status;
import dev.xcheck.result.RunResult;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepText;
import dev.xcheck.text.Browser;
import dev.xcheck.tools.explain.Explanation;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "pages", description = "The time to open a report of 200 findings, and an explain page of 1,000 steps.")
final class Pages implements Callable<Integer> {
    private static final Path FOLDER = Path.of("harness/target/large-pages");
    private static final int FINDINGS = 200;
    private static final int STEPS = 1_000;
    private static final int OPENINGS = 5;

    /** Milliseconds from the start of navigation until a frame has been drawn after loading. */
    private static final String UNTIL_DRAWN =
            "return new Promise(done => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))";

    @Mixin
    private Setup setup = new Setup();

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<String> replay = new ArrayList<>(Launch.LAUNCHER);
        replay.addAll(List.of("replay", "--strict", "--target", setup.targetName, "--out", FOLDER.toString()));
        new ProcessBuilder(replay)
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.INHERIT)
                .start()
                .waitFor();
        OutFolder out = new OutFolder(FOLDER);
        RunResult run = enlarged(out.read().orElseThrow());
        Path explain = FOLDER.resolve("explain.html");
        try (Browser browser = new Browser()) {
            time(browser, FOLDER.resolve("index.html"), () -> out.write(run));
            time(
                    browser,
                    explain,
                    () -> AtomicFiles.write(explain, Explanation.of(jobQueue()).toHtml()));
        }
        return 0;
    }

    private static void time(Browser browser, Path page, Runnable writing) throws IOException {
        long start = System.nanoTime();
        writing.run();
        double written = (System.nanoTime() - start) / 1e9;
        double[] seconds = new double[OPENINGS];
        for (int i = 0; i < OPENINGS; i++) {
            browser.open(page.toUri());
            seconds[i] = ((Number) browser.run(UNTIL_DRAWN)).doubleValue() / 1000;
        }
        Arrays.sort(seconds);
        System.out.printf(
                "%s: %.1f MB, written in %.1f s; opens in a median of %.2f s, slowest of %d %.2f s%n",
                page, Files.size(page) / 1e6, written, seconds[OPENINGS / 2], OPENINGS, seconds[OPENINGS - 1]);
    }

    /** The run's findings over and over, each under a name of its own. */
    private static RunResult enlarged(RunResult run) {
        List<Finding> findings = IntStream.range(0, FINDINGS)
                .mapToObj(i -> {
                    Finding one = run.findings().get(i % run.findings().size());
                    return new Finding(
                            one.id() + "-" + i,
                            true,
                            Status.NEW,
                            one.signature(),
                            one.severity(),
                            one.asCase(),
                            one.step(),
                            one.evidence(),
                            one.serverLog(),
                            one.provenance());
                })
                .toList();
        return new RunResult(
                run.server(),
                run.terms(),
                run.shard(),
                run.seconds(),
                run.stats(),
                run.differences(),
                run.progress(),
                run.untested(),
                run.notices(),
                findings,
                run.cases(),
                run.cutShort(),
                false);
    }

    /** Three queues whose entries and pending lists keep growing, and which Redis 8.2.3 trims differently. */
    private static Case jobQueue() {
        List<Step> steps = Stream.concat(
                        IntStream.range(0, 3).mapToObj(key -> "XGROUP CREATE q" + key + " g 0 MKSTREAM"),
                        IntStream.range(1, STEPS).boxed().flatMap(Pages::round))
                .limit(STEPS)
                .map(StepText::parse)
                .toList();
        Script example = Explanation.example().script();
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
