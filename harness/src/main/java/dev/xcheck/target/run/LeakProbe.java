package dev.xcheck.target.run;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Script;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import dev.xcheck.target.resp.Pipeline;
import dev.xcheck.target.resp.Pipelining;
import dev.xcheck.target.resp.Polling;
import dev.xcheck.target.resp.ServerFaultException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds scripts that leave memory behind, by repeating them on a server of its own. That has no replica, subscriber or
 * log whose buffers would grow.
 */
final class LeakProbe implements AutoCloseable {
    private static final int LONGEST_WAIT_MILLIS = 10;
    /** Turns off the logs, and the pool of parsed commands, which all fill slowly. A release may lack some. */
    private static final Map<String, Integer> STEADY = Map.of(
            "slowlog-log-slower-than",
            -1,
            "commandlog-request-larger-than",
            -1,
            "commandlog-reply-larger-than",
            -1,
            "lookahead",
            1);

    private static final Pattern CLIENT_MEMORY = Pattern.compile(" tot-mem=(\\d{1,18})");

    private final Supplier<ServerSet> starter;
    private volatile @Nullable ServerSet servers;
    private volatile boolean closed;
    private Optional<Trace> broken = Optional.empty();

    LeakProbe(Supplier<ServerSet> starter) {
        this.starter = starter;
    }

    /** The traces, each with what its script leaks. If a repetition breaks the server, its trace is the last one. */
    List<Trace> probe(List<Trace> traces) {
        broken = Optional.empty();
        List<Script> scripts =
                traces.stream().map(Trace::script).filter(LeakProbe::isQuick).toList();
        if (scripts.isEmpty() || (growth(scripts) < LeakRate.SMALLEST_ALLOCATION && broken.isEmpty())) {
            return traces;
        }
        Optional<Trace> inBatch = broken;
        List<Trace> probed = new ArrayList<>();
        for (Trace trace : traces) {
            broken = inBatch.filter(
                    run -> run.script().steps().equals(trace.script().steps()));
            long bytes = broken.isEmpty() && isQuick(trace.script()) ? leak(trace.script()) : 0;
            if (broken.isPresent()) {
                probed.add(new Trace(
                        trace.script(), List.of(), List.of(), broken.get().fault()));
                break;
            }
            probed.add(trace.leaking(bytes));
        }
        return probed;
    }

    private long leak(Script script) {
        return LeakRate.measure(runs -> growth(Collections.nCopies(runs, script)));
    }

    private long growth(List<Script> scripts) {
        ServerSet used = servers();
        boolean lua = scripts.stream().flatMap(Script::commands).anyMatch(Step.Command::isScripted);
        try {
            long before = heldMemory(used.primary(), lua);
            List<ScriptExecution.Outcome> outcomes = ScriptExecution.runAll(scripts.stream()
                    .map(script -> new ScriptExecution(
                            used,
                            script.withSettings(script.settings().withFinalChecks(Set.of())),
                            Pipelining.PIPELINED,
                            Set.of(),
                            StateQueries.NOTHING))
                    .toList());
            broken = Optional.of(outcomes.get(outcomes.size() - 1).trace())
                    .filter(trace -> trace.fault().isPresent());
            return broken.isPresent() ? 0 : heldMemory(used.primary(), lua) - before;
        } catch (ServerFaultException failure) {
            Script last = scripts.get(scripts.size() - 1);
            broken = Optional.of(new Trace(
                    last,
                    List.of(),
                    List.of(),
                    Optional.of(new CrashAnalyzer(used)
                            .explain(failure, last.steps().size() - 1, Optional.empty()))));
            return 0;
        } finally {
            if (broken.isPresent() || closed) {
                servers = null;
                used.close();
            }
        }
    }

    /** What the server holds besides its clients' buffers, once it has freed all that it frees later. */
    private static long heldMemory(ServerSession session, boolean lua) {
        if (lua) {
            session.control().demand("SCRIPT", "FLUSH", "SYNC");
            session.control().send(Bytes.list("FUNCTION", "FLUSH", "SYNC"), mayLackIt -> {});
        }
        Polling.orHang(
                session.timeout(),
                "never finished freeing its keys",
                () -> session.info("memory")
                        .getOrDefault("lazyfree_pending_objects", "0")
                        .equals("0"));
        long clients = CLIENT_MEMORY
                .matcher(Pipeline.text(session.control().ask(Bytes.list("CLIENT", "LIST"))))
                .results()
                .mapToLong(client -> Long.parseLong(client.group(1)))
                .sum();
        return usedMemory(session.control()).orElse(0) - clients;
    }

    static OptionalLong usedMemory(Pipeline control) {
        return Bytes.of(ServerSession.fields(control.ask(Bytes.list("INFO", "memory")))
                        .getOrDefault("used_memory", ""))
                .integer();
    }

    /** Whether it is worth repeating: it is not long, and neither waits nor starts a process. */
    private static boolean isQuick(Script script) {
        return !script.steps().isEmpty()
                && !StateQueries.areCut(script)
                && script.steps().stream()
                        .noneMatch(step -> step instanceof Step.Takeover
                                || step instanceof Step.JoinReplica
                                || (step instanceof Step.Wait wait && wait.millis() > LONGEST_WAIT_MILLIS));
    }

    private ServerSet servers() {
        ServerSet current = servers;
        if (current == null) {
            current = starter.get();
            servers = current;
            Pipeline control = current.primary().control();
            STEADY.forEach((name, value) -> control.send(Bytes.list("CONFIG", "SET", name, value), mayLackIt -> {}));
        }
        return current;
    }

    @Override
    public void close() {
        closed = true;
        Optional.ofNullable(servers).ifPresent(ServerSet::close);
    }
}
