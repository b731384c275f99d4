package dev.xcheck.mutation;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Properties;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.pitest.mutationtest.DetectionStatus;
import org.pitest.mutationtest.MutationResultListenerFactory;
import org.pitest.mutationtest.build.MutationGrouperFactory;
import org.pitest.mutationtest.config.PluginServices;
import org.pitest.mutationtest.config.ReportOptions;
import org.pitest.mutationtest.config.SettingsFactory;
import org.pitest.mutationtest.tooling.EntryPoint;
import org.pitest.testapi.TestGroupConfig;
import org.pitest.util.Verbosity;

/**
 * What became of a mutant.
 *
 * @param killer the name of the first recording that it fails
 * @param type the name of its class
 * @param code gives the bytes of that class with the mutation
 */
record MutantResult(String name, DetectionStatus status, String killer, String type, Supplier<byte[]> code) {
    private static final Pattern RELEASE = Pattern.compile("(redis|valkey)-\\d+\\.\\d+\\.\\d+");
    private static final Pattern GENERATED = Pattern.compile("\\.(\\d{5})-");

    /** Has PIT make its default mutants of these classes, and test them. */
    static List<MutantResult> test(List<String> classes, Path reports) throws Exception {
        ReportOptions options = new ReportOptions();
        options.setClassPathElements(
                List.of(System.getProperty("java.class.path").split(File.pathSeparator, -1)));
        options.setCodePaths(List.of(ModelClasses.folder().toString()));
        options.setTargetClasses(classes);
        options.setTargetTests(List.of(Predicate.isEqual(Recording.class.getName())));
        options.setExcludedMethods(List.of("equals", "hashCode"));
        options.setGroupConfig(new TestGroupConfig());
        options.setSourceDirs(List.of());
        options.setReportDir(reports.toString());

        options.setShouldCreateTimestampedReports(false);
        options.setInputEncoding(StandardCharsets.UTF_8);
        options.setOutputEncoding(StandardCharsets.UTF_8);
        options.setFreeFormProperties(new Properties());
        options.setVerbosity(Verbosity.QUIET);
        options.setNumberOfThreads(SingleProcessGrouper.PROCESSES);
        // A busy machine must not pass for a mutant that never ends.
        options.setTimeoutConstant(6_000);
        // Each mutant throws compiled code away, so the optimising compiler would never pay.
        options.addChildJVMArgs(List.of(
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmn200m",
                "-Xms1500m",
                "-Xmx2g",
                passOn(Recording.FOLDER),
                passOn(ModelClasses.FOLDER)));
        List<MutantResult> results = new ArrayList<>();
        var failure = new EntryPoint()
                .execute(new File("."), options, settings(options, results), Map.of())
                .getError();
        if (failure.isPresent()) {
            throw failure.get();
        }
        return results;
    }

    /** PIT does not look for a grouper among its plugins. */
    private static SettingsFactory settings(ReportOptions options, List<MutantResult> results) {
        return new SettingsFactory(options, PluginServices.makeForContextLoader()) {
            @Override
            public MutationGrouperFactory getMutationGrouper() {
                return new SingleProcessGrouper();
            }

            @Override
            public MutationResultListenerFactory createListener() {
                return new ResultCollection(results);
            }
        };
    }

    private static String passOn(String property) {
        return "-D" + property + "=" + System.getProperty(property);
    }

    /** The release of the server whose recording killed it, such as {@code redis-8.2.3}. */
    Optional<String> killedOn() {
        return RELEASE.matcher(killer).results().map(MatchResult::group).findFirst();
    }

    /** PIT would count a process that failed as a kill too. */
    boolean isKilled() {
        return status == DetectionStatus.KILLED
                || status == DetectionStatus.TIMED_OUT
                || status == DetectionStatus.MEMORY_ERROR;
    }

    /** The index of the first generated script in the recording that killed it. */
    OptionalInt killedAt() {
        Matcher index = GENERATED.matcher(killer);
        return index.find() ? OptionalInt.of(Integer.parseInt(index.group(1))) : OptionalInt.empty();
    }
}
