package dev.xcheck.junit;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.xcheck.campaign.Budget;
import dev.xcheck.campaign.Options;
import dev.xcheck.corpus.Baseline;
import dev.xcheck.corpus.BaselineLock;
import dev.xcheck.corpus.Corpus;
import dev.xcheck.finding.Case;
import dev.xcheck.finding.Severity;
import dev.xcheck.finding.Shard;
import dev.xcheck.target.Target;
import dev.xcheck.target.Targets;
import dev.xcheck.target.lent.Lending;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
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
    private final Function<Lending, Target> target;
    private final Lending lending;
    private final boolean strict;
    private final Optional<Path> corpus;
    private final Optional<Path> baseline;
    private final long scripts;

    private XCheck(
            Function<Lending, Target> target,
            Lending lending,
            boolean strict,
            Optional<Path> corpus,
            Optional<Path> baseline,
            long scripts) {
        this.target = target;
        this.lending = lending;
        this.strict = strict;
        this.corpus = corpus;
        this.baseline = baseline;
        this.scripts = scripts;
    }

    /** A server named as for {@code --target}: one that xcheck starts, or the URL of one that is running. */
    public static XCheck on(String target) {
        return on(lending -> resolve(target, lending));
    }

    /** A running container of yours, at its first exposed port, as a server that is lent and {@link #disposable}. */
    public static XCheck on(GenericContainer<?> container) {
        return on(lending -> resolve("redis://" + container.getHost() + ":" + container.getFirstMappedPort(), lending))
                .disposable();
    }

    static XCheck on(Supplier<Target> target) {
        return on(lending -> target.get());
    }

    private static XCheck on(Function<Lending, Target> target) {
        return new XCheck(target, Lending.CAREFUL, false, Optional.empty(), Optional.empty(), Budget.GATE.scripts());
    }

    private static Target resolve(String target, Lending lending) {
        return Targets.resolve(Optional.of(target), List.of(), lending, System.err::println);
    }

    /** As {@code --disposable}: the running server may be flushed, reconfigured and reloaded. */
    public XCheck disposable() {
        return lent(lending.asDisposable());
    }

    /** As {@code --allow-data}: go on although the running server holds other keys. Fuzzing can crash it. */
    public XCheck allowData() {
        return lent(lending.allowingData());
    }

    /** As {@code --cacert}: the authorities to trust for {@code rediss://}, in PEM. */
    public XCheck cacert(Path file) {
        return lent(lending.trusting(file));
    }

    private XCheck lent(Lending changed) {
        return new XCheck(target, changed, strict, corpus, baseline, scripts);
    }

    /** As {@code --strict}: only the baseline excuses a defect. */
    public XCheck strict() {
        return new XCheck(target, lending, true, corpus, baseline, scripts);
    }

    /** As {@code --corpus}: a folder of your own cases. {@link ScriptAssert} files what it finds there. */
    public XCheck corpus(Path folder) {
        return new XCheck(target, lending, strict, Optional.of(folder), baseline, scripts);
    }

    /** As {@code --baseline}: a folder of accepted cases. */
    public XCheck baseline(Path folder) {
        return new XCheck(target, lending, strict, corpus, Optional.of(folder), scripts);
    }

    /** As {@code --scripts}: how many scripts the gate generates. */
    public XCheck scripts(long count) {
        if (count < 1) {
            throw new IllegalArgumentException("a gate needs at least one script, not " + count);
        }
        return new XCheck(target, lending, strict, corpus, baseline, count);
    }

    /** The gate, for a {@code @TestFactory}: a test for each stored case, and one for the whole run. */
    public Stream<DynamicTest> gate() {
        Options options = options();
        StartedServer server = new StartedServer(target.apply(lending), options, corpus);
        Budget budget = new Budget(Budget.GATE.seed(), scripts, Optional.empty());
        return Stream.concat(
                        options.expectation().cases().stream()
                                .map(stored -> dynamicTest(stored.title(), () -> server.assertPasses(stored))),
                        Stream.of(dynamicTest("Generated scripts", () -> server.assertPassesGate(budget))))
                .onClose(server::close);
    }

    /** Starts and probes the server, for {@link ScriptAssert}. */
    public StartedServer start() {
        return new StartedServer(target.apply(lending), options(), corpus);
    }

    private Options options() {
        List<Case> cases = corpus.map(Corpus::with).orElseGet(Corpus::bundled);
        Options options = new Options(
                Options.Scope.EVERYTHING,
                new Options.Expectation(strict, Optional.empty(), cases, List.of(), BaselineLock.NONE),
                Options.defaultJobs(),
                Shard.WHOLE,
                Severity.WORDING);
        return baseline.map(Baseline::open).map(options::withBaseline).orElse(options);
    }
}
