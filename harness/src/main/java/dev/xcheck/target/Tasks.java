package dev.xcheck.target;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** Work on other threads. */
public final class Tasks implements AutoCloseable {
    private final ExecutorService threads;
    private final List<CompletableFuture<?>> started = new ArrayList<>();

    public Tasks(int atOnce) {
        threads = Executors.newFixedThreadPool(atOnce);
    }

    public void start(Runnable task) {
        started.add(CompletableFuture.runAsync(task, threads));
    }

    <R> CompletableFuture<R> compute(Supplier<R> task) {
        CompletableFuture<R> result = CompletableFuture.supplyAsync(task, threads);
        started.add(result);
        return result;
    }

    /** Throws what a task has thrown. It waits for all even then, so that no server is in use afterwards. */
    @Override
    public void close() {
        threads.shutdown();
        try {
            CompletableFuture.allOf(started.toArray(CompletableFuture[]::new)).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
