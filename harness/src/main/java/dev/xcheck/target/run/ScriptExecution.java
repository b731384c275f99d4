package dev.xcheck.target.run;

import static java.util.stream.Collectors.toCollection;

import dev.xcheck.model.call.Lua;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Capability;
import dev.xcheck.script.LazyExpiry;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import dev.xcheck.script.TransactionTracker;
import dev.xcheck.target.resp.Pipeline;
import dev.xcheck.target.resp.Pipelining;
import dev.xcheck.target.resp.ServerFaultException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * One run of one script. Each step is followed by its dumps and by TIME, and the server is left empty.
 *
 * <p>Where it can, all of that travels in one pipeline. A script with several clients, or one that may block, goes
 * step by step instead: each client has its own connection, and the pipeline carries only xcheck's own commands.
 */
final class ScriptExecution {
    /** How a run ended. {@code seen} is what xcheck saw go wrong, unless the server's log or exit has told more. */
    record Outcome(Trace trace, Optional<ServerFaultException> seen) {

        /** Whether the fault, if any, is known to be at its step: no reply before it can have been lost. */
        boolean blameIsExact() {
            return trace.fault().isEmpty()
                    || seen.map(ServerFaultException::kind)
                            .filter(kind -> !kind.isDisconnection() && !kind.isTimeout())
                            .isPresent();
        }

        Optional<String> cause() {
            return trace.fault().map(Trace.Fault::cause);
        }
    }

    private final ServerSet servers;
    private final Script script;

    private final Pipelining pipelining;
    private final Set<Capability> observed;
    private final StateQueries.Style style;
    private final boolean stepByStep;
    /**
     * Whether a step may be sent before those before it are answered. A round trip for each would make a long log slow.
     */
    private final boolean runsAhead;

    private final StateReader state;
    private final LazyExpiry lazyExpiry;
    private final ExpiryTimer timer;
    private final Set<Integer> databases;
    private final RoundTripRunner roundTrips;
    private final CrashAnalyzer crashes;
    private final SlotStatistics slot;
    private final TraceRecorder recorder = new TraceRecorder();
    private final TransactionTracker transactions = new TransactionTracker();
    private final ParameterChanges parameters = new ParameterChanges();

    /** The commands since the last observation of side effects, by step. */
    private final Map<Integer, Step.Command> unobserved = new TreeMap<>();

    ScriptExecution(
            ServerSet servers,
            Script script,
            Pipelining pipelining,
            Set<Capability> observed,
            StateQueries.Style style) {
        this.observed = observed;
        this.style = style;
        this.servers = servers;
        this.script = script;
        this.pipelining = pipelining;
        stepByStep = script.needsOwnConnections();
        state = new StateReader(servers, script, style);
        lazyExpiry = LazyExpiry.in(script);
        timer = new ExpiryTimer(servers, lazyExpiry);
        databases = script.databases();

        runsAhead = stepByStep
                && StateQueries.areCut(script)
                && !script.letsKeysExpire()
                && !script.usesDatabases()
                && script.steps().stream().allMatch(Step.Command.class::isInstance);
        roundTrips = new RoundTripRunner(servers, script);
        crashes = new CrashAnalyzer(servers);
        slot = new SlotStatistics(servers, script);
    }

    /**
     * Runs the scripts in order on the same servers, without waiting for replies in between. The last outcome is that
     * of the first script which was not answered to its end.
     */
    static List<Outcome> runAll(List<ScriptExecution> executions) {
        int begun = 0;
        try {
            while (begun < executions.size()) {
                executions.get(begun++).sendAll(executions.size() > 1);
            }
            executions.get(begun - 1).flushAndAwaitEnd();
            return executions.stream().map(ScriptExecution::completed).toList();
        } catch (ServerFaultException failure) {
            List<Outcome> outcomes = executions.subList(0, begun - 1).stream()
                    .takeWhile(ScriptExecution::isAnswered)
                    .map(ScriptExecution::completed)
                    .collect(toCollection(ArrayList::new));
            outcomes.add(executions.get(outcomes.size()).brokenBy(failure));
            return outcomes;
        }
    }

    private void sendAll(boolean defersDumps) {
        begin();
        List<List<List<Bytes>>> dumps =
                defersDumps ? StateQueries.deferred(script, style) : StateQueries.of(script, style);
        for (int index = 0; index < dumps.size(); index++) {
            step(index, dumps.get(index));
        }
        end();
    }

    /** The flush removes keys that no step named. */
    private void flushAndAwaitEnd() {
        if (servers.primary().server().isOwn() && style != StateQueries.NOTHING) {
            control().demand("FLUSHALL", "ASYNC");
        }
        control().drain();
        crashes.checkLogs();
    }

    private boolean isAnswered() {
        return recorder.exchanges().size() == script.steps().size();
    }

    private Outcome completed() {
        return new Outcome(trace(Optional.empty()), Optional.empty());
    }

    private Outcome brokenBy(ServerFaultException failure) {
        int step = Math.max(0, Math.min(recorder.answeredSteps(), script.steps().size() - 1));
        Optional<RoundTrip> roundTrip = roundTrips.underWay().or(this::roundTripOfUnansweredStep);
        Trace.Fault fault = crashes.explain(failure, step, roundTrip);
        return new Outcome(
                trace(Optional.of(fault)),
                Optional.of(failure).filter(seen -> fault.cause().equals(seen.observation())));
    }

    private void begin() {
        slot.begin();
        control().reconnectAfterErrors(false);
        control().speak(script.protocol());
        servers.primary().parameters().set(script.settings().config());
        if (script.callsFunctions()) {
            control().send(Lua.LOAD, loaded -> ServerFaultException.unlessRefused("FUNCTION LOAD", loaded));
        }
        roundTrips.begin();
        if (stepByStep) {
            servers.clients().begin(script);
        }
        servers.observer(observed).begin(script.keys());
        control().time(recorder::clock);
        settle();
    }

    private void step(int index, List<List<Bytes>> dumps) {
        Step step = script.steps().get(index);
        TraceRecorder.Draft draft = new TraceRecorder.Draft();
        timer.before(index);
        if (!transactions.anyOpen()
                && databases.size() == 1
                && !StateQueries.areCut(script)
                && !lazyExpiry.endsAt(index)) {
            servers.observer(observed).before(step);
            settle();
        }
        if (step instanceof Step.Command command) {
            unobserved.put(index, command);
            send(command, draft);
        } else {
            perform(step, index);
            transactions.follow(step);
        }
        timer.after(index);
        if (!stepByStep && transactions.anyOpen()) {
            // TIME would join the transaction.
            return;
        }
        if (!stepByStep || runsAhead) {
            state.sendAhead(draft, dumps);
        } else if (!lazyExpiry.goesOnAfter(index)) {
            state.read(draft, dumps);
        }
        servers.observer(observed).observe(unobserved, effects -> draft.effects = effects);
        unobserved.clear();
        control().time(now -> {
            if (pipelining == Pipelining.ONE_BY_ONE) {
                crashes.checkLogs();
            }
            recorder.answered(draft);
            recorder.clock(now);
        });
        if (!runsAhead) {
            settle();
        }
    }

    private void send(Step.Command command, TraceRecorder.Draft draft) {
        boolean queued = transactions.isOpen(command.client());
        transactions.follow(command);
        if (runsAhead && !queued && fitsAnyConnection(command)) {
            control().send(command.sent(), reply -> draft.reply = Optional.of(reply));
        } else if (stepByStep) {
            settle();
            servers.clients().release(command.client());
            draft.reply = servers.clients().send(command, queued);
        } else {
            boolean replyIsAll = transactions.anyOpen();
            control().send(command.sent(), reply -> {
                draft.reply = Optional.of(reply);
                if (replyIsAll) {
                    recorder.answered(draft);
                }
            });
        }
        // CONFIG SET is not replicated, so the replica is told here, between the commands before it and those after.
        if (parameters.follow(command)
                && !transactions.isOpen(command.client())
                && servers.followingReplica().isPresent()) {
            roundTrips.joinReplica();
        }
    }

    private boolean fitsAnyConnection(Step.Command command) {
        return !command.keys().isEmpty()
                && !command.name().equals("WATCH")
                && !command.mayBlock()
                && !servers.clients().isBlocked(command.client());
    }

    private void perform(Step step, int index) {
        if (step instanceof Step.Reload) {
            roundTrips.reload(index);
        } else if (step instanceof Step.Restore restore) {
            roundTrips.restore(index, restore.key());
        } else if (step instanceof Step.JoinReplica) {
            roundTrips.joinReplica();
        } else if (step instanceof Step.Wait wait) {
            control().drain();
            WaitStep.pass(wait.millis(), servers.sessions());
        } else {
            roundTrips.takeOver(index, (Step.Takeover) step);
            control().reconnectAfterErrors(false);
            servers.clients().reset();
            servers.stopObserving();
            servers.observer(observed).begin(script.keys());
            if (stepByStep) {
                servers.clients().begin(script);
            }
        }
    }

    private void end() {
        settle();
        if (!stepByStep) {
            control().leaveTransaction(transactions.anyOpen());
            control().time(recorder::clock);
        }
        slot.end();
        roundTrips.migrate();
        if (stepByStep) {
            servers.clients().end(transactions);
        }
        roundTrips.end();
        emptyServer();
        parameters.forgetIn(servers.primary().parameters());
    }

    /**
     * Deletes the keys as part of this script, so that a crash in freeing them is blamed on it. DEL frees at once, as a
     * plain FLUSHALL would; but FLUSHALL also purges the allocator, which takes longer than a short script.
     */
    private void emptyServer() {
        if (!script.keys().isEmpty()) {
            control().observe(StateQueries.inEach(databases, List.of(script.deletion())));
        }
        if (script.callsFunctions()) {
            control().send(Lua.UNLOAD, unloaded -> {});
        }
        if (script.settings().config().containsKey(Settings.DEFRAG)) {
            // It would go on using a core while the server has no script.
            servers.primary().parameters().set(Map.of());
        }
    }

    /** Waits for the pipeline, so that its commands run before a client's next one on another connection. */
    private void settle() {
        if (stepByStep) {
            control().drain();
        }
    }

    private Optional<RoundTrip> roundTripOfUnansweredStep() {
        return script.steps().stream()
                .skip(recorder.answeredSteps())
                .findFirst()
                .flatMap(Step::roundTrip);
    }

    private Trace trace(Optional<Trace.Fault> fault) {
        return new Trace(
                script, recorder.exchanges(), roundTrips.copies(), fault, new Trace.Residue(0, slot.changes()));
    }

    private Pipeline control() {
        return servers.primary().control();
    }
}
