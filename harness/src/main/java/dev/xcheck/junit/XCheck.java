package dev.xcheck.junit;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.xcheck.campaign.Budget;
import dev.xcheck.campaign.RunOptions;
import dev.xcheck.cases.Baseline;
import dev.xcheck.cases.Case;
import dev.xcheck.cases.Corpus;
import dev.xcheck.cases.Expectation;
import dev.xcheck.check.Severity;
import dev.xcheck.oracle.CheckScope;
import dev.xcheck.result.Shard;
import dev.xcheck.target.Target;
import dev.xcheck.target.external.ExternalServerOptions;
import dev.xcheck.target.resolve.TargetParser;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.testcontainers.containers.GenericContainer;

/**
 * A server to check from Java, and how. Instances are immutable.
 *
 * <pre>{@code
 * @TestFactory
 * Stream<DynamicTest> streams() {
 *     return XCheck.on("redis:8.2").gate();
 * }
 * }</pre>
 */
public final class XCheck {
    private final Function<ExternalServerOptions, Target> target;

    // Only the copy that with() has just made is ever changed.
    private ExternalServerOptions external = ExternalServerOptions.CAREFUL;
    private boolean strict;
    private Optional<Path> corpus = Optional.empty();
    private Optional<Path> baseline = Optional.empty();
    private Budget budget = Budget.GATE;

    private XCheck(Function<ExternalServerOptions, Target> target) {
        this.target = target;
    }

    /** A server named as for {@code --target}: one that xcheck starts, or the URL of one that is running. */
    public static XCheck on(String target) {
        return new XCheck(external -> resolve(target, external));
    }

    /** A running container of yours, at its first exposed port, as a {@link #disposable} server. */
    public static XCheck on(GenericContainer<?> container) {
        return new XCheck(external ->
                        resolve("redis://" + container.getHost() + ":" + container.getFirstMappedPort(), external))
                .disposable();
    }

    static XCheck on(Supplier<Target> target) {
        return new XCheck(external -> target.get());
    }

    private static Target resolve(String target, ExternalServerOptions external) {
        return TargetParser.resolve(Optional.of(target), List.of(), external, System.err::println);
    }

    /** As {@code --disposable}: the running server may be flushed, reconfigured and reloaded. */
    public XCheck disposable() {
        return with(copy -> copy.external = external.asDisposable());
    }

    /** As {@code --allow-data}: go on although the running server holds other keys. Fuzzing can crash it. */
    public XCheck allowData() {
        return with(copy -> copy.external = external.allowingData());
    }

    /** As {@code --cacert}: the authorities to trust for {@code rediss://}, in PEM. */
    public XCheck cacert(Path file) {
        return with(copy -> copy.external = external.trusting(file));
    }

    private XCheck with(Consumer<XCheck> change) {
        XCheck copy = new XCheck(target);
        copy.external = external;
        copy.strict = strict;
        copy.corpus = corpus;
        copy.baseline = baseline;
        copy.budget = budget;
        change.accept(copy);
        return copy;
    }

    /** As {@code --strict}: only the baseline excuses a defect. */
    public XCheck strict() {
        return with(copy -> copy.strict = true);
    }

    /** As {@code --corpus}: a folder of your own cases. {@link ScriptAssert} files what it finds there. */
    public XCheck corpus(Path folder) {
        return with(copy -> copy.corpus = Optional.of(folder));
    }

    /** As {@code --baseline}: a folder of accepted cases. */
    public XCheck baseline(Path folder) {
        return with(copy -> copy.baseline = Optional.of(folder));
    }

    /** As {@code --scripts}: how many scripts the gate generates. */
    public XCheck scripts(long count) {
        if (count < 1) {
            throw new IllegalArgumentException("a gate needs at least one script, not " + count);
        }
        return with(copy -> copy.budget = budget.withScripts(count));
    }

    /** The gate, for a {@code @TestFactory}: a test for each stored case, and one for the whole run. */
    public Stream<DynamicTest> gate() {
        RunOptions options = options();
        StartedServer server = new StartedServer(target.apply(external), options, corpus);

        return Stream.concat(
                        options.expectation().cases().stream()
                                .map(stored -> dynamicTest(stored.title(), () -> server.assertPasses(stored))),
                        Stream.of(dynamicTest("Generated scripts", () -> server.assertPassesGate(budget))))
                .onClose(server::close);
    }

    /** Starts and probes the server, for {@link ScriptAssert}. */
    public StartedServer start() {
        return new StartedServer(target.apply(external), options(), corpus);
    }

    private RunOptions options() {
        List<Case> cases = corpus.map(Corpus::with).orElseGet(Corpus::bundled);
        RunOptions options = new RunOptions(
                CheckScope.EVERYTHING,
                new Expectation(strict, Optional.empty(), cases),
                RunOptions.defaultJobs(),
                Shard.WHOLE,
                Severity.WORDING);
        return baseline.map(Baseline::open).map(options::withBaseline).orElse(options);
    }
}
