package dev.xcheck.cli;

import dev.xcheck.campaign.RunOptions;
import dev.xcheck.cases.Baseline;
import dev.xcheck.cases.Corpus;
import dev.xcheck.cases.Expectation;
import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Severity;
import dev.xcheck.io.Environment;
import dev.xcheck.model.profile.Release;
import dev.xcheck.oracle.CheckScope;
import dev.xcheck.result.Shard;
import dev.xcheck.script.BadInputException;
import dev.xcheck.target.Target;
import dev.xcheck.target.Workers;
import dev.xcheck.target.external.ExternalServerOptions;
import dev.xcheck.target.external.ServerUrl;
import dev.xcheck.target.launch.Launcher;
import dev.xcheck.target.resolve.TargetParser;
import dev.xcheck.target.run.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that checks a server. */
final class CheckOptions {
    private static final int MOST_JOBS = 256;
    private static final Path USUAL_CORPUS = Path.of("corpus");

    @Option(
            names = "--target",
            paramLabel = "T",
            description = "The server: redis:8.2 (the default), valkey:9.1, docker:IMAGE, exec:PATH,"
                    + " cmd:'PROGRAM --port {port} --dir {dir}', or the redis:// or rediss:// URL of a running one."
                    + " Also XCHECK_TARGET, and XCHECK_PASSWORD for a URL.")
    private @Nullable String target;

    @Option(names = "--cacert", paramLabel = "FILE", description = "For rediss://: the authorities to trust, in PEM.")
    private @Nullable Path cacert;

    @Option(names = "--disposable", description = "For a URL: the server may be flushed, reconfigured and reloaded.")
    private boolean disposable;

    @Option(
            names = "--allow-data",
            description = "For a URL: go on although the server holds other keys. Fuzzing can crash it.")
    private boolean allowData;

    @Option(
            names = "--server-arg",
            paramLabel = "A",
            description = "One more argument for the server; repeat it for each.")
    private List<String> serverArgs = new ArrayList<>();

    @Option(
            names = "--jobs",
            paramLabel = "N",
            description =
                    "Workers, each with its own server, besides spare ones for scripts that wait. Default: one a core, up to 8; for a URL, always one.")
    private int jobs = RunOptions.defaultJobs();

    @Option(
            names = "--strict",
            description = "Hold the server to intended behaviour: only --baseline excuses a defect.")
    private boolean strict;

    @Option(
            names = "--profile",
            paramLabel = "NAME",
            description = "Expect a named release's behaviour, such as redis-8.2.3.")
    private @Nullable Release profile;

    @Option(
            names = "--level",
            paramLabel = "LEVEL",
            description = "exact or portable. Default: exact for a server that stores streams as Redis does.")
    private @Nullable Level level;

    @Option(
            names = "--against",
            paramLabel = "T",
            description = "Expect what a second server does, such as the merge base or the version in production,"
                    + " and list what differs. A URL takes its password from XCHECK_AGAINST_PASSWORD.")
    private @Nullable String against;

    @Option(
            names = "--checks",
            paramLabel = "CHECK",
            split = ",",
            description = "Only these of ${COMPLETION-CANDIDATES}. Default: all that the target allows.")
    private @Nullable Set<CheckKind> checks;

    @Option(
            names = "--fail-on",
            paramLabel = "SEVERITY",
            description = "The least severity that fails the run: ${COMPLETION-CANDIDATES}. Default: any.")
    private Severity failOn = Severity.WORDING;

    @Option(names = "--baseline", paramLabel = "DIR", description = "A folder of accepted cases, which fail nothing.")
    private @Nullable Path baseline;

    @Option(names = "--corpus", paramLabel = "DIR", description = "Your own cases. Default: ${DEFAULT-VALUE}.")
    private Path corpus = USUAL_CORPUS;

    /** Starts the first server, and that of {@code --against}. */
    Workers start(Consumer<String> progress) {
        Optional<String> name = named(target);
        ExternalServerOptions external = new ExternalServerOptions(disposable, allowData, Optional.ofNullable(cacert));
        Set<CheckKind> chosen = CheckScope.EVERYTHING.withChecks(checks()).checks();
        if (against == null) {
            return new Workers(
                    TargetParser.resolve(name, serverArgs, external, progress).at(Optional.ofNullable(level), chosen),
                    jobs);
        }
        if (disposable && ServerUrl.haveOneAddress(name.orElse(""), against)) {
            throw new BadInputException("--disposable would flush the server of --against, which is the target itself");
        }
        boolean onlyReferenceHasTls = ServerUrl.isTls(against) && !ServerUrl.isTls(name.orElse(""));
        Target first = TargetParser.resolve(
                        name,
                        serverArgs,
                        onlyReferenceHasTls
                                ? new ExternalServerOptions(disposable, allowData, Optional.empty())
                                : external,
                        progress)
                .at(Optional.ofNullable(level), chosen);
        return new Workers(Optional.of(TargetParser.reference(against, external, progress)), first, jobs);
    }

    /** For a server beside those that are checked. */
    Launcher launcher(Consumer<String> progress) {
        return launcher(target, serverArgs, progress);
    }

    static Launcher launcher(@Nullable String target, List<String> serverArgs, Consumer<String> progress) {
        return TargetParser.resolve(
                        named(target), serverArgs, new ExternalServerOptions(false, false, Optional.empty()), progress)
                .launcher();
    }

    /** Not picocli's default value, which it would expand and could print, password and all. */
    private static Optional<String> named(@Nullable String target) {
        return Optional.ofNullable(target).or(() -> Environment.variable("XCHECK_TARGET"));
    }

    Path corpus() {
        return corpus;
    }

    /** No error, since fuzz makes the folder when it has a case to file. */
    Optional<String> warning() {
        return corpus.equals(USUAL_CORPUS) || Files.exists(corpus)
                ? Optional.empty()
                : Optional.of(
                        "xcheck: --corpus: there is no folder " + corpus + " yet, so only the bundled cases are used");
    }

    Optional<Path> baseline() {
        return Optional.ofNullable(baseline);
    }

    /** Empty if none is named. */
    Set<CheckKind> checks() {
        return checks == null ? Set.of() : checks;
    }

    /** The options of a command that generates nothing. */
    RunOptions forStoredScripts() {
        return toOptions(CheckScope.EVERYTHING.withChecks(checks()), Shard.WHOLE);
    }

    RunOptions toOptions(CheckScope scope, Shard shard) {
        RunOptions options = withoutBaseline(scope, shard);
        return baseline().map(Baseline::open).map(options::withBaseline).orElse(options);
    }

    RunOptions withoutBaseline(CheckScope scope, Shard shard) {
        if (jobs < 1 || jobs > MOST_JOBS) {
            throw new BadInputException("--jobs takes a number from 1 to " + MOST_JOBS + ", not " + jobs);
        }
        if (against != null && (strict || profile != null)) {
            throw new BadInputException("--against says what to expect, and so does "
                    + (strict ? "--strict" : "--profile") + "; use one of them");
        }
        Expectation expectation = new Expectation(strict, Optional.ofNullable(profile), Corpus.with(corpus));
        return new RunOptions(scope, expectation, jobs, shard, failOn);
    }
}
