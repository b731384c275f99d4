package dev.xcheck.target;

import dev.xcheck.check.Suppressions;
import dev.xcheck.script.Capability;
import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The servers of one run, and threads to keep them busy. Results keep the order of their inputs, so they do not depend
 * on how many threads there are.
 */
public final class Workers implements AutoCloseable {

    /** While one thread uses the server, another checks its last scripts, and a third generates the next. */
    private static final int THREADS_A_SERVER = 3;

    /** The target comes last, after the second server if there is one. */
    private final List<ServerPool> pools = new ArrayList<>();

    private final AtomicReference<@Nullable String> stopped = new AtomicReference<>();
    private final int threads;

    /** Starts the first server; the others start when there is work for them. */
    public Workers(Target target, int jobs) {
        this(Optional.empty(), target, jobs);
    }

    /** The same, with a second server to hold the target to. */
    public Workers(Optional<Target> reference, Target target, int jobs) {
        try {
            reference.ifPresent(second -> pools.add(new ServerPool(second, jobs, " (--against)", stopped)));
            pools.add(new ServerPool(target, jobs, "", stopped));
        } catch (RuntimeException e) {
            pools.forEach(ServerPool::close);
            throw e;
        }
        threads = THREADS_A_SERVER * Math.min(jobs, target.maxRunners());
    }

    public ServerPool target() {
        return pools.get(pools.size() - 1);
    }

    public Optional<ServerPool> reference() {
        return pools.stream().limit(pools.size() - 1L).findFirst();
    }

    /** What any of the servers cannot do, and why. */
    public Map<Capability, String> missing() {
        Map<Capability, String> missing = new EnumMap<>(Capability.class);
        pools.forEach(pool ->
                pool.server().missing().forEach((capability, why) -> missing.put(capability, pool.labelled(why))));
        return missing;
    }

    /**
     * The script as every server can run it, if any step is left. Dropping a step for one server can make another step
     * harmful to the other, so this repeats until nothing changes.
     */
    public Optional<Script> adapt(Script script, Suppressions log) {
        Optional<Script> left = Optional.of(script);
        for (ServerPool pool : pools) {
            left = left.flatMap(rest -> pool.adapter().adapt(rest, log));
        }
        return left.flatMap(rest ->
                pools.size() > 1 && rest.steps().size() < script.steps().size() ? adapt(rest, log) : Optional.of(rest));
    }

    /** Runs a script on the target, as all the servers can. See {@link ServerPool#run}. */
    public Optional<Trace> run(Script script) {
        return onTarget(script, Care.USUAL, false);
    }

    /** As {@link #run}, on a server that has done nothing else. */
    public Optional<Trace> runOnNewServer(Script script) {
        return onTarget(script, Care.USUAL, true);
    }

    public Optional<Trace> run(Script script, Care care) {
        return onTarget(script, care, false);
    }

    /** See {@link Runner#runSome}. The scripts must have been adapted. Empty once work has stopped. */
    public List<Trace> runSome(List<Script> adapted) {
        return target().runSome(adapted);
    }

    private Optional<Trace> onTarget(Script script, Care care, boolean unused) {
        return adapt(script, new Suppressions()).flatMap(adapted -> target().runAdapted(adapted, care, unused));
    }

    /** Ends the work early, from any thread. The first reason given is kept. */
    public void stop(String reason) {
        stopped.compareAndSet(null, reason);
    }

    public Optional<String> whyStopped() {
        return Optional.ofNullable(stopped.get());
    }

    /** Each call has threads of its own, so that calls at the same time do not hold each other up. */
    public <T, R> List<R> map(List<T> inputs, Function<T, R> task) {
        List<CompletableFuture<R>> results;
        try (Tasks tasks = new Tasks(threads)) {
            results = inputs.stream()
                    .map(input -> tasks.compute(() -> task.apply(input)))
                    .toList();
        }
        return results.stream().map(CompletableFuture::join).toList();
    }

    @Override
    public void close() {
        pools.forEach(ServerPool::close);
    }
}
