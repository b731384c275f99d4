package dev.xcheck.campaign;

import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Suppressions;
import dev.xcheck.script.Capability;
import dev.xcheck.script.RequiredCapabilities;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;
import dev.xcheck.target.NoServerException;
import dev.xcheck.target.Restrictions;
import dev.xcheck.target.Runner;
import dev.xcheck.target.ServerInfo;
import dev.xcheck.target.Target;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Servers, and threads to keep them busy. Results keep the order of their inputs, so they do not depend on how many.
 */
public final class Workers implements AutoCloseable {
    private static final String OF_REFERENCE = " (--against)";

    /** While one has the server, another judges its last scripts, and a third has the next ones ready. */
    private static final int THREADS_A_SERVER = 3;

    private final ServerInfo server;
    private final ScriptAdapter adapter;
    private final Optional<Workers> reference;
    private final ExecutorService threads;
    private final ServerPool runners;
    private final AtomicReference<@Nullable String> stopped = new AtomicReference<>();

    /** Starts the first server; the others start when there is work for them. */
    public Workers(Target target, int jobs) {
        this(target, jobs, Optional.empty());
    }

    private Workers(Target target, int jobs, Optional<Workers> reference) {
        Runner first = target.open();
        this.reference = reference;
        this.server = first.server();
        this.adapter = new ScriptAdapter(server);
        int servers = Math.min(jobs, target.maxRunners());
        this.runners = new ServerPool(target, first, servers, this::isStopped);
        this.threads = Executors.newFixedThreadPool(THREADS_A_SERVER * servers);
    }

    /** Workers whose target is held to what a second one does. */
    public static Workers against(Target reference, Target target, int jobs) {
        Workers second = new Workers(reference, jobs);
        try {
            return new Workers(target, jobs, Optional.of(second));
        } catch (RuntimeException e) {
            second.close();
            throw e;
        }
    }

    Optional<Workers> reference() {
        return reference;
    }

    /** What the server cannot do, or the second one, and why. */
    Map<Capability, String> missing() {
        Map<Capability, String> missing = new EnumMap<>(Capability.class);
        reference.ifPresent(
                second -> second.missing().forEach((capability, why) -> missing.put(capability, why + OF_REFERENCE)));
        missing.putAll(server.missing());
        return missing;
    }

    ServerInfo server() {
        return server;
    }

    /** False for a server that was running already. */
    boolean canStartServers() {
        return server.restrictions().ownership() == Restrictions.Ownership.STARTED;
    }

    ScriptAdapter adapter() {
        return adapter;
    }

    /** Why the server cannot run every step of this script, if it cannot. */
    Optional<String> lacking(Script script) {
        return adapter.obstacle(script)
                .or(() -> reference.flatMap(second -> second.lacking(script)).map(why -> why + OF_REFERENCE));
    }

    /** What is left of a generated script for this server, if anything that it can run is. */
    public Optional<Script> fit(Script script) {
        return fit(script, new Suppressions());
    }

    /** Dropping a step for one server can make another step harmful to the other, so both are asked until they agree. */
    Optional<Script> fit(Script script, Suppressions log) {
        Optional<Script> forReference =
                reference.map(second -> second.fit(script, log)).orElse(Optional.of(script));
        Optional<Script> forBoth = forReference.flatMap(left -> adapter.fit(left, log));
        boolean lostMore = reference.isPresent()
                && forBoth.isPresent()
                && forBoth.get().steps().size()
                        < forReference.orElseThrow().steps().size();
        return lostMore ? fit(forBoth.get(), log) : forBoth;
    }

    /** The copies that these checks compare and that the server can make. */
    Set<RoundTrip> roundTrips(Set<CheckKind> checks) {
        Set<RoundTrip> roundTrips = EnumSet.allOf(RoundTrip.class);
        roundTrips.removeIf(roundTrip ->
                !checks.contains(CheckKind.of(roundTrip)) || missing().containsKey(RequiredCapabilities.of(roundTrip)));
        return roundTrips;
    }

    /** Ends the work early, from any thread. The first reason given is kept. */
    public void stop(String reason) {
        stopped.compareAndSet(null, reason);
        reference.ifPresent(second -> second.stop(reason));
    }

    Optional<String> whyStopped() {
        return Optional.ofNullable(stopped.get())
                .or(() -> reference.flatMap(Workers::whyStopped).map(why -> why + OF_REFERENCE));
    }

    boolean isStopped() {
        return whyStopped().isPresent();
    }

    /**
     * Runs a script on an idle server. The trace holds the script as it was {@linkplain ScriptAdapter fitted} to that server.
     * Empty if it cannot, and once the work has been stopped or the server lost.
     */
    Optional<Trace> run(Script script) {
        return fit(script).flatMap(fitted -> use(false, runner -> runner.run(fitted)));
    }

    /** See {@link Runner#runForReport}. */
    Optional<Trace> runForReport(Script script) {
        return fit(script).flatMap(fitted -> use(false, runner -> runner.runForReport(fitted)));
    }

    /** As {@link #run}, on a server that has done nothing else, if the target can start one. */
    Optional<Trace> runOnNewServer(Script script) {
        return fit(script).flatMap(fitted -> use(canStartServers(), runner -> runner.run(fitted)));
    }

    /** See {@link Runner#runSome}. The scripts must have been {@linkplain #fit fitted}. Empty once work has stopped. */
    List<Trace> runSome(List<Script> fitted) {
        return use(false, runner -> runner.runSome(fitted)).orElse(List.of());
    }

    private <T> Optional<T> use(boolean newServer, Function<Runner, T> work) {
        try {
            return runners.use(newServer, work);
        } catch (NoServerException e) {
            stop(String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    <T, R> List<R> map(List<T> inputs, Function<T, R> task) {
        List<CompletableFuture<R>> results = inputs.stream()
                .map(input -> CompletableFuture.supplyAsync(() -> task.apply(input), threads))
                .toList();
        try {
            // Waits for all even if one throws, so that no server is in use afterwards.
            CompletableFuture.allOf(results.toArray(CompletableFuture[]::new)).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
        return results.stream().map(CompletableFuture::join).toList();
    }

    @Override
    public void close() {
        threads.shutdown();
        runners.close();
        reference.ifPresent(Workers::close);
    }
}
