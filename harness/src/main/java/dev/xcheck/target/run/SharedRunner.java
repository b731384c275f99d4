package dev.xcheck.target.run;

import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;
import dev.xcheck.target.Runner;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs one kind of script for other runners. Its servers last from first need until the last of those closes. */
final class SharedRunner {
    private final Predicate<Script> kind;
    private final Supplier<Runner> starter;
    private final Set<Runner> users = ConcurrentHashMap.newKeySet();
    private final AtomicReference<@Nullable Runner> runner = new AtomicReference<>();

    SharedRunner(Predicate<Script> kind, Supplier<Runner> starter) {
        this.kind = kind;
        this.starter = starter;
    }

    /** A runner that uses this one for its kind of script, and the other for all else. */
    Runner beside(Runner usual) {
        users.add(usual);
        return new DivertingRunner(usual, this);
    }

    boolean takes(Script script) {
        return kind.test(script);
    }

    synchronized Trace run(Function<Runner, Trace> work) {
        Runner started = runner.get();
        if (started == null) {
            started = starter.get();
            runner.set(started);
        }
        return work.apply(started);
    }

    /** Does not wait for a script that is running, since a runner may be closed to cut that short. */
    void leave(Runner user) {
        if (users.remove(user) && users.isEmpty()) {
            Optional.ofNullable(runner.getAndSet(null)).ifPresent(Runner::close);
        }
    }
}
