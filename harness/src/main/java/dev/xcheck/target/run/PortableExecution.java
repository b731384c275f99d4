package dev.xcheck.target.run;

import dev.xcheck.check.PortableFidelity;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Script;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import dev.xcheck.script.TransactionTracker;
import dev.xcheck.script.syntax.CommandFlag;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.target.Care;
import dev.xcheck.target.resp.Pipeline;
import dev.xcheck.target.resp.Pipelining;
import dev.xcheck.target.resp.Polling;
import dev.xcheck.target.resp.ServerFaultException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * One run of one script on another implementation. What is sent next depends on the answers so far, so each step waits
 * for its reply. The trace ends early if the server loses a transaction, since what was to be queued would then run.
 */
final class PortableExecution {
    /** A server that spoils every stream would otherwise be compared on empty keys, and seem well checked. */
    private static final int MOST_DELETIONS = 4;

    private final ServerSet servers;
    private final Script script;
    private final PortableClients clients;
    private final Pipeline control;
    private final List<Step> steps;
    private final TraceRecorder recorder = new TraceRecorder();
    private final TransactionTracker transactions = new TransactionTracker();
    private boolean lostTransaction;

    private PortableExecution(ServerSet servers, Script script, PortableClients clients) {
        this.servers = servers;
        this.script = script;
        this.clients = clients;
        this.control = servers.primary().control();
        this.steps = new ArrayList<>(script.steps());
    }

    static ScriptExecution.Outcome run(ServerSet servers, Script script, PortableFidelity fidelity, Care care) {
        try (PortableClients clients =
                new PortableClients(servers, script, new ReaderSilence(servers, script, fidelity, care))) {
            return new PortableExecution(servers, script, clients).run(care);
        }
    }

    private ScriptExecution.Outcome run(Care care) {
        CrashAnalyzer crashes = new CrashAnalyzer(servers);
        try {
            sendAll(care);
            if (control.ask(script.deletion()) instanceof Reply.Failure refusal) {
                // The damage may have come at any step, so no answer can be trusted.
                Trace.Fault fault = new Trace.Fault(
                        Trace.Fault.Kind.UNWRITABLE,
                        steps.size() - 1,
                        Optional.empty(),
                        "refused DEL",
                        ServerFaultException.quote(refusal));
                return new ScriptExecution.Outcome(
                        new Trace(script.withSteps(steps), List.of(), List.of(), Optional.of(fault)), Optional.empty());
            }
            crashes.checkLogs();
            return new ScriptExecution.Outcome(trace(Optional.empty()), Optional.empty());
        } catch (ServerFaultException failure) {
            int step = Math.max(0, Math.min(recorder.answeredSteps(), steps.size() - 1));
            Trace.Fault fault = failure.kind() == ServerFaultException.Kind.LOST
                            && servers.primary().answers()
                    ? new Trace.Fault(Trace.Fault.Kind.OUT_OF_STEP, step, Optional.empty(), failure.observation(), "")
                    : crashes.explain(failure, step, Optional.empty());
            return new ScriptExecution.Outcome(trace(Optional.of(fault)), Optional.of(failure));
        }
    }

    private void sendAll(Care care) {
        control.acknowledgeAtOnce();
        control.reconnectAfterErrors(true);
        control.speak(script.protocol());
        control.time(recorder::clock);
        control.drain();
        List<List<List<Bytes>>> types = StateQueries.of(script, StateQueries.TYPES);
        int firstRead = care == Care.LAST_STEP && clients.sharesControl() ? lastChangeBeforeTheEnd(types) : 0;
        for (int index = 0; index < types.size() && !lostTransaction; index++) {
            clients.expectStep(index);
            List<Bytes> spoiled =
                    PortableDump.spoiledKeys(step(script.steps().get(index), types.get(index), index >= firstRead));
            if (!spoiled.isEmpty() && index + 1 < types.size()) {
                delete(Step.Command.of("DEL", spoiled), script.steps().get(index + 1), types.get(index));
            }
        }
        if (clients.sharesControl()) {
            control.send(Bytes.list(transactions.anyOpen() ? "DISCARD" : "UNWATCH"), reply -> {});
        }
        control.time(recorder::clock);
        clients.release();
    }

    private int lastChangeBeforeTheEnd(List<List<List<Bytes>>> types) {
        return IntStream.range(0, types.size() - 1)
                .filter(index -> !types.get(index).isEmpty()
                        && !CommandSpecs.of(script.steps().get(index).name()).is(CommandFlag.READ_ONLY))
                .max()
                .orElse(0);
    }

    /** Adds a step to the script, so that the rest can be compared, and a repro does the same. */
    private void delete(Step.Command deletion, Step next, List<List<Bytes>> types) {
        if (!deletion.equals(next)
                && !clients.anyBlocked()
                && !transactions.anyOpen()
                && steps.size() < script.steps().size() + MOST_DELETIONS) {
            steps.add(recorder.answeredSteps(), deletion);
            step(deletion, types, true);
        }
    }

    /** Gives the state after the step. */
    private List<Trace.Observation> step(Step step, List<List<Bytes>> types, boolean readsState) {
        TraceRecorder.Draft draft = new TraceRecorder.Draft();
        if (step instanceof Step.Command command) {
            send(command, draft);
        } else if (step instanceof Step.Wait wait) {
            Polling.sleep(Duration.ofMillis(wait.millis()));
        }
        if (lostTransaction || !readsState || (clients.sharesControl() && transactions.anyOpen())) {
            recorder.answered(draft);
            return List.of();
        }
        clients.settle();
        List<Long> now = new ArrayList<>();
        do {
            List<List<Trace.Observation>> answers = new PortableDump(control, script).read(types);
            control.time(now::add);
            control.drain();
            draft.state = answers.stream().flatMap(List::stream).toList();
        } while (clients.receive());
        draft.woken = clients.takeWoken();
        draft.woken.stream()
                .filter(woken -> woken.reply() instanceof Reply.Failure)
                .forEach(woken -> isClosed(clients.of(woken.client())));
        recorder.answered(draft);
        recorder.clock(now.get(now.size() - 1));
        return draft.state;
    }

    private void send(Step.Command command, TraceRecorder.Draft draft) {
        boolean queued = transactions.isOpen(command.client());
        Pipeline pipeline = clients.of(command.client());
        draft.reply = !queued && command.mayBlock() ? clients.read(command) : Optional.of(pipeline.ask(command.sent()));
        transactions.follow(command);
        boolean open = transactions.isOpen(command.client());
        if (draft.reply.orElse(null) instanceof Reply.Failure) {
            draft.closed = open ? closesAfterErrors() : isClosed(pipeline);
            lostTransaction = open && (draft.closed || !queued);
        } else if (open && queued && command.name().startsWith("X")) {
            lostTransaction = !draft.reply.equals(Optional.of(Reply.Status.QUEUED));
        }
    }

    /** Asked on another connection, since the question would join a transaction. */
    private boolean closesAfterErrors() {
        try (Pipeline spare = servers.primary().open(Pipelining.PIPELINED)) {
            spare.ask(Bytes.list("DEL"));
            return isClosed(spare);
        }
    }

    /** Whether the server has closed the connection. If so, there is a new one afterwards. */
    private static boolean isClosed(Pipeline pipeline) {
        int before = pipeline.reconnections();
        pipeline.ask(Bytes.list("PING"));
        return pipeline.reconnections() > before;
    }

    private Trace trace(Optional<Trace.Fault> fault) {
        return new Trace(script.withSteps(steps), recorder.exchanges(), List.of(), fault);
    }
}
