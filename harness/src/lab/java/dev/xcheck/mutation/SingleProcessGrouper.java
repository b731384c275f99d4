package dev.xcheck.mutation;

import dev.xcheck.model.reply.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.pitest.boot.HotSwapAgent;
import org.pitest.classinfo.ClassName;
import org.pitest.classpath.CodeSource;
import org.pitest.mutationtest.build.MutationGrouper;
import org.pitest.mutationtest.build.MutationGrouperFactory;
import org.pitest.mutationtest.engine.Mutant;
import org.pitest.mutationtest.engine.MutationDetails;
import org.pitest.mutationtest.environment.EnvironmentResetPlugin;
import org.pitest.mutationtest.environment.ResetEnvironment;
import org.pitest.mutationtest.execute.CatchNewClassLoadersTransformer;

/**
 * Tests the mutants of many classes in one process, where PIT would start one for each class and load the recordings
 * again. PIT does not put a class back when it is done with it, so that is done here.
 */
public final class SingleProcessGrouper implements MutationGrouperFactory, EnvironmentResetPlugin, ResetEnvironment {
    static final int PROCESSES = 2;

    private static final Map<Path, Recording> LOADED = new ConcurrentHashMap<>();
    private static volatile ClassName mutated;

    private Recording sample;

    /** A step caches what it has parsed from its words, so recordings are reloaded after a mutant of that parsing. */
    static Recording recording(Path file) {
        return ClassName.fromClass(Bytes.class).equals(mutated)
                ? Recording.read(file)
                : LOADED.computeIfAbsent(file, Recording::read);
    }

    @Override
    public MutationGrouper makeFactory(Properties properties, CodeSource code, int threads, int unitSize) {
        return (classes, mutants) -> {
            List<MutationDetails> all = List.copyOf(mutants);
            return IntStream.range(0, PROCESSES)
                    .mapToObj(process -> IntStream.range(0, all.size())
                            .filter(i -> i % PROCESSES == process)
                            .mapToObj(all::get)
                            .toList())
                    .toList();
        };
    }

    @Override
    public ResetEnvironment make() {
        return this;
    }

    @Override
    public void resetFor(Mutant next) {
        if (next.getDetails().getClassName().equals(mutated)) {
            return;
        }
        if (mutated == null) {
            // A mutant that ran in a static initialiser would kill all those after it.
            ModelClasses.names().forEach(ModelClasses::load);
            sample = Recording.read(Recording.files().get(0));
        } else {
            restore(mutated);
        }
        if (!sample.agreesWithModel()) {
            throw new IllegalStateException("a mutant of " + mutated + " has left its trace");
        }
        mutated = next.getDetails().getClassName();
    }

    private static void restore(ClassName type) {
        try {
            byte[] original = Files.readAllBytes(ModelClasses.classFile(type.asJavaName()));
            CatchNewClassLoadersTransformer.setMutant(type.asInternalName(), original);
            if (!HotSwapAgent.hotSwap(ModelClasses.load(type.asJavaName()), original)) {
                throw new IllegalStateException("cannot put back " + type);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String description() {
        return "All classes in each process";
    }
}
