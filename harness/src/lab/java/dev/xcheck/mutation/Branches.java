package dev.xcheck.mutation;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.analysis.ISourceFileCoverage;
import org.jacoco.core.data.ExecutionDataStore;
import org.jacoco.core.data.SessionInfoStore;
import org.jacoco.core.instr.Instrumenter;
import org.jacoco.core.runtime.IRuntime;
import org.jacoco.core.runtime.LoggerRuntime;
import org.jacoco.core.runtime.RuntimeData;

/**
 * The model's branches that the recordings take, by JaCoCo.
 *
 * @param missedAt each line with a branch that they do not take
 */
record Branches(int taken, int all, List<String> missedAt) {
    /** Checks every recording. It is loaded beside the instrumented model. */
    public static final class Replay implements Runnable {
        @Override
        public void run() {
            for (Path file : Recording.files()) {
                if (!Recording.read(file).agreesWithModel()) {
                    throw new IllegalStateException("the model no longer agrees with " + file + ": record again");
                }
            }
        }
    }

    static Branches measure(Path scratch) throws Exception {
        IRuntime runtime = new LoggerRuntime();
        RuntimeData data = new RuntimeData();
        runtime.startup(data);
        replay(instrument(new Instrumenter(runtime), scratch));
        ExecutionDataStore executed = new ExecutionDataStore();
        data.collect(executed, new SessionInfoStore(), false);
        runtime.shutdown();

        CoverageBuilder coverage = new CoverageBuilder();
        for (String name : ModelClasses.names()) {
            new Analyzer(executed, coverage)
                    .analyzeAll(ModelClasses.classFile(name).toFile());
        }
        ICounter branches = coverage.getBundle("model").getBranchCounter();
        List<String> missedAt = new ArrayList<>();
        coverage.getSourceFiles().forEach(source -> addMissed(source, missedAt));
        return new Branches(
                branches.getCoveredCount(),
                branches.getTotalCount(),
                missedAt.stream().sorted().toList());
    }

    private static Path instrument(Instrumenter instrumenter, Path folder) throws IOException {
        for (String name : ModelClasses.names()) {
            Path original = ModelClasses.classFile(name);
            Path copy = folder.resolve(ModelClasses.folder().relativize(original));
            Files.createDirectories(copy.getParent());
            Files.write(copy, instrumenter.instrument(Files.readAllBytes(original), name));
        }
        return folder;
    }

    private static void replay(Path instrumented) throws IOException, ReflectiveOperationException {
        List<URL> path = new ArrayList<>(List.of(instrumented.toUri().toURL()));
        for (String part : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            path.add(Path.of(part).toUri().toURL());
        }
        try (URLClassLoader loader =
                new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            ((Runnable) loader.loadClass(Replay.class.getName())
                            .getConstructor()
                            .newInstance())
                    .run();
        }
    }

    private static void addMissed(ISourceFileCoverage source, List<String> missedAt) {
        for (int line = source.getFirstLine(); line <= source.getLastLine(); line++) {
            int missed = source.getLine(line).getBranchCounter().getMissedCount();
            if (missed > 0) {
                missedAt.add(source.getName() + ":" + line + " " + missed);
            }
        }
    }
}
