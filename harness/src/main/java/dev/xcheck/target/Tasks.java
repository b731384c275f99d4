package dev.xcheck.target;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** Work on other threads. Closing waits for all of it, even after an exception, so that no server is in use afterwards. */
public final class Tasks<R> implements AutoCloseable {
    private final ExecutorService threads;
    private final List<CompletableFuture<R>> started = new ArrayList<>();

    public Tasks(int atOnce) {
        threads = Executors.newFixedThreadPool(atOnce);
    }

    public void start(Supplier<R> task) {
        started.add(CompletableFuture.supplyAsync(task, threads));
    }

    /** Waits for the results, which are in the order of their tasks. Throws what a task has thrown. */
    public List<R> results() {
        try {
            return started.stream().map(CompletableFuture::join).toList();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    @Override
    public void close() {
        threads.shutdown();
        CompletableFuture.allOf(started.toArray(CompletableFuture[]::new))
                .exceptionally(thrown -> null)
                .join();
    }
}
