package dev.xcheck.mutation;

import dev.xcheck.campaign.Budget;
import dev.xcheck.campaign.Campaign;
import dev.xcheck.campaign.RunOptions;
import dev.xcheck.cases.Case;
import dev.xcheck.cases.Corpus;
import dev.xcheck.cases.Expectation;
import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Severity;
import dev.xcheck.check.Suppressions;
import dev.xcheck.generate.Generator;
import dev.xcheck.generate.builder.Plan;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Switch;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.oracle.CheckScope;
import dev.xcheck.oracle.ExpectedBehaviour;
import dev.xcheck.oracle.ProbedServer;
import dev.xcheck.result.RunListener;
import dev.xcheck.result.Shard;
import dev.xcheck.script.Capability;
import dev.xcheck.script.RequiredCapabilities;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Trace;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.target.Exclusions;
import dev.xcheck.target.Runner;
import dev.xcheck.target.ScriptAdapter;
import dev.xcheck.target.Target;
import dev.xcheck.target.TriggerGuard;
import dev.xcheck.target.Workers;
import dev.xcheck.target.external.ExternalServerOptions;
import dev.xcheck.target.resolve.TargetParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * {@code Recorder FOLDER TARGET PERCENT [FLAG...]}: records the probes, the stored cases and the gate's first scripts.
 */
public final class Recorder {
    /** Few, so that a mutant meets only tests that reach it; but PIT keeps the coverage of each test apart. */
    private static final int SCRIPTS_A_RECORDING = 10;

    private final Path folder;
    private final Target target;
    private final Runner runner;
    private final ExpectedBehaviour expected;
    private final Profile profile;
    private final Set<Capability> capabilities = EnumSet.allOf(Capability.class);

    private Recorder(Path folder, Target target, Runner runner, ProbedServer probed) {
        this.folder = folder;
        this.target = target;
        this.runner = runner;
        this.expected = probed.expected();
        this.profile = probed.profile();
        capabilities.removeAll(runner.server().missing().keySet());
    }

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        List<String> server =
                Stream.concat(Stream.of(args[1]), Stream.of(args).skip(3)).toList();
        Target target = target(server);
        ProbedServer probed = probe(target);
        try (Runner runner = target.open()) {
            Recorder recorder = new Recorder(Files.createDirectories(Path.of(args[0])), target, runner, probed);
            recorder.recordGenerated(Budget.GATE.scripts() * Integer.parseInt(args[2]) / 100);
            recorder.recordCases();
            Files.write(
                    Files.createDirectories(recorder.folder.resolveSibling(GateSample.SERVERS))
                            .resolve(recorder.release()),
                    server);
        }
    }

    /** From the words {@code TARGET [FLAG...]}. */
    static Target target(List<String> server) {
        return TargetParser.resolve(
                Optional.of(server.get(0)),
                server.subList(1, server.size()),
                ExternalServerOptions.CAREFUL,
                System.err::println);
    }

    private String release() {
        return runner.server().name() + "-" + runner.server().version();
    }

    private static ProbedServer probe(Target target) {
        Expectation stock = new Expectation(false, Optional.empty(), List.of());
        RunOptions options = new RunOptions(CheckScope.EVERYTHING, stock, 1, Shard.WHOLE, Severity.WORDING);
        try (Workers workers = new Workers(target, 1)) {
            return new Campaign(workers, options, RunListener.SILENT).oracle().target();
        }
    }

    private void recordGenerated(long scripts) throws IOException, ReflectiveOperationException {
        Plan plan = new Plan(
                profile,
                CommandSpecs.names(),
                EnumSet.allOf(Protocol.class),
                capabilities,
                EnumSet.allOf(RoundTrip.class),
                false);
        TriggerGuard guard = TriggerGuard.againstCorruption(
                Corpus.bundled(), List.of(runner.server().release()), profile);
        for (long first = 0; first < scripts; first += SCRIPTS_A_RECORDING) {
            record(
                    "%05d".formatted(first),
                    profile,
                    LongStream.range(first, Math.min(scripts, first + SCRIPTS_A_RECORDING))
                            .mapToObj(index -> Generator.script(plan, Budget.GATE.seed(), index))
                            .filter(script -> !StateQueries.areCut(script))
                            .map(script -> guard.without(script, new Suppressions()))
                            .flatMap(script -> run(script, runner))
                            .toList());
        }
    }

    /** As in the gate, the cases are held to the intended behaviour, so that each defect must be named to pass. */
    private void recordCases() throws IOException, ReflectiveOperationException {
        record(
                Recording.OF_CASES + "-probes",
                profile,
                Switch.all().stream()
                        .flatMap(probed -> run(Script.of(probed.probe().lines().toArray(String[]::new)), runner))
                        .toList());
        List<Trace> traces = new ArrayList<>();
        for (Case stored : Corpus.bundled()) {
            if (stored.trigger().isEmpty() && !stored.isOfCheck(CheckKind.CRASH)) {
                run(stored.script(), runner).forEach(traces::add);
            } else if (stored.known().contains(expected.release())) {
                try (Runner spare = target.open()) {
                    run(stored.script(), spare).forEach(traces::add);
                }
            }
        }
        for (int first = 0; first < traces.size(); first += SCRIPTS_A_RECORDING) {
            record(
                    "%s-%03d".formatted(Recording.OF_CASES, first),
                    profile.withoutDefects(),
                    traces.subList(first, Math.min(traces.size(), first + SCRIPTS_A_RECORDING)));
        }
    }

    /** Empty if the server cannot run the script. */
    private Stream<Trace> run(Script script, Runner on) {
        return script.steps().isEmpty() || !capabilities.containsAll(RequiredCapabilities.of(script))
                ? Stream.empty()
                : new ScriptAdapter(on.server(), Exclusions.NONE)
                        .adapt(script, new Suppressions()).stream().map(on::run);
    }

    private void record(String name, Profile held, List<Trace> traces)
            throws IOException, ReflectiveOperationException {
        DataFile.write(folder.resolve(name + "-" + release()), Recording.of(expected, held, traces));
    }
}
