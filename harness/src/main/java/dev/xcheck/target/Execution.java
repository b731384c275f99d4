package dev.xcheck.target;

import static java.util.stream.Collectors.toCollection;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Dumps;
import dev.xcheck.script.Level;
import dev.xcheck.script.Role;
import dev.xcheck.script.Route;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import dev.xcheck.script.Transactions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * One run of one script. Each step is followed by its dumps and by TIME, and the server is left empty.
 *
 * <p>Where it can, all of that travels in one pipeline. A script with several clients, or one that may block, goes
 * step by step instead: each client has its own connection, and the pipeline carries only xcheck's own commands.
 */
final class Execution {
    /**
     * How a run ended.
     *
     * @param blameIsExact whether there is no fault, or no reply before it can have been lost
     * @param refusal the error, if the fault is that the server refused one of xcheck's own commands
     */
    record Outcome(Trace trace, boolean blameIsExact, Optional<Reply.Failure> refusal) {
        Optional<String> cause() {
            return trace.fault().map(Trace.Fault::cause);
        }
    }

    private final Rig rig;
    private final Script script;
    private final Level level;
    private final Pipelining pace;
    private final boolean stepByStep;
    private final Copier copier;
    private final Autopsy autopsy;
    private final Recorder recorder = new Recorder();
    private final Transactions transactions = new Transactions();
    private final Set<String> parametersNamed = new HashSet<>();

    Execution(Rig rig, Script script, Level level, Pipelining pace) {
        this.rig = rig;
        this.script = script;
        this.level = level;
        this.pace = pace;
        stepByStep = needsOwnConnections(script);
        copier = new Copier(rig, script);
        autopsy = new Autopsy(rig);
    }

    private static boolean needsOwnConnections(Script script) {
        Transactions transactions = new Transactions();
        for (Step step : script.steps()) {
            boolean queued = transactions.anyOpen();
            if (step instanceof Step.Command command
                    ? command.client() != 0
                            || command.name().equals("CLIENT UNBLOCK")
                            || (!queued && command.mayBlock())
                    : queued) {
                return true;
            }
            transactions.follow(step);
        }
        return false;
    }

    /**
     * Runs them in order on their common rig, each sent without waiting for the replies to the one before. The outcomes
     * end with that of the first which was not answered to its end.
     */
    static List<Outcome> runAll(List<Execution> executions) {
        int begun = 0;
        try {
            while (begun < executions.size()) {
                executions.get(begun++).sendAll();
            }
            executions.get(begun - 1).flushAndAwaitEnd();
            return executions.stream().map(Execution::completed).toList();
        } catch (Breakdown breakdown) {
            List<Outcome> outcomes = executions.subList(0, begun - 1).stream()
                    .takeWhile(Execution::isAnswered)
                    .map(Execution::completed)
                    .collect(toCollection(ArrayList::new));
            outcomes.add(executions.get(outcomes.size()).brokenBy(breakdown));
            return outcomes;
        }
    }

    private void sendAll() {
        begin();
        List<List<List<Bytes>>> dumps = Dumps.of(script, level);
        for (int index = 0; index < dumps.size(); index++) {
            step(index, dumps.get(index));
        }
        end();
    }

    /** The flush is for keys that no step named. Another implementation may lack ASYNC, or grow slower each time. */
    private void flushAndAwaitEnd() {
        if (level == Level.EXACT && rig.primary().server().isOwn()) {
            control().demand("FLUSHALL", "ASYNC");
        }
        control().drain();
        autopsy.checkLogs();
    }

    private boolean isAnswered() {
        return recorder.exchanges().size() == script.steps().size();
    }

    private Outcome completed() {
        return new Outcome(trace(Optional.empty()), true, Optional.empty());
    }

    private Outcome brokenBy(Breakdown breakdown) {
        int step = Math.max(0, Math.min(recorder.answeredSteps(), script.steps().size() - 1));
        Optional<Route> route = copier.underWay().or(this::routeOfUnansweredStep);
        Trace.Fault fault = autopsy.explain(breakdown, step, route);
        boolean sawTheReply =
                breakdown.kind() == Breakdown.Kind.WRONG && fault.cause().equals(breakdown.observation());
        return new Outcome(
                trace(Optional.of(fault)), sawTheReply, breakdown.refusal().filter(error -> sawTheReply));
    }

    private void begin() {
        control().speak(script.protocol());
        rig.primary().parameters().set(script.settings().config());
        copier.begin();
        if (stepByStep) {
            rig.clients().begin(script);
        }
        control().time(recorder::clock);
        settle();
    }

    private void step(int index, List<List<Bytes>> dumps) {
        Step step = script.steps().get(index);
        Recorder.Draft draft = new Recorder.Draft();
        if (step instanceof Step.Command command) {
            send(command, draft);
        } else {
            perform(step, index);
            transactions.follow(step);
        }
        if (!stepByStep && transactions.anyOpen()) {
            // TIME would join the transaction.
            return;
        }
        draft.state = control().readings(dumps);
        if (stepByStep) {
            draft.woken = rig.clients().takeWoken();
        }
        control().time(now -> {
            if (pace == Pipelining.ONE_BY_ONE) {
                autopsy.checkLogs();
            }
            recorder.answered(draft);
            recorder.clock(now);
        });
        settle();
    }

    private void send(Step.Command command, Recorder.Draft draft) {
        boolean queued = transactions.isOpen(command.client());
        transactions.follow(command);
        if (stepByStep) {
            rig.clients().release(command.client());
            draft.reply = rig.clients().send(command, queued);
        } else {
            boolean replyIsAll = transactions.anyOpen();
            control().send(command.words(), reply -> {
                draft.reply = Optional.of(reply);
                if (replyIsAll) {
                    recorder.answered(draft);
                }
            });
        }
        followParameters(command);
    }

    /** CONFIG SET is not replicated, so the replica is told here, between the commands before it and those after. */
    private void followParameters(Step.Command command) {
        String name = command.name();
        if (name.equals("CONFIG SET")) {
            command.words(Role.SETTING)
                    .forEach(word -> parametersNamed.add(word.keyword().toLowerCase(Locale.ROOT)));
        }
        boolean mayHaveChanged = name.equals("CONFIG SET") || (name.equals("EXEC") && !parametersNamed.isEmpty());
        if (mayHaveChanged
                && !transactions.isOpen(command.client())
                && rig.followingReplica().isPresent()) {
            copier.joinReplica();
        }
    }

    private void perform(Step step, int index) {
        if (step instanceof Step.Reload) {
            copier.reload(index);
        } else if (step instanceof Step.Restore restore) {
            copier.restore(index, restore.key());
        } else if (step instanceof Step.JoinReplica) {
            copier.joinReplica();
        } else if (step instanceof Step.Wait wait) {
            control().drain();
            TimerWait.pass(wait.millis(), rig.sessions());
        } else {
            copier.restart(index);
            rig.clients().reset();
            if (stepByStep) {
                rig.clients().begin(script);
            }
        }
    }

    private void end() {
        if (stepByStep) {
            rig.clients().end(transactions);
        } else {
            control().leaveTransaction(transactions.anyOpen());
            control().time(recorder::clock);
        }
        copier.end();
        emptyServer();
        parametersNamed.forEach(rig.primary().parameters()::forget);
    }

    /**
     * This is part of this run, not of the next, so that a server which dies of freeing the data blames this script.
     * DEL frees it on the spot, as a plain FLUSHALL would; but that also purges the allocator, which takes longer than
     * a short script.
     */
    private void emptyServer() {
        List<Bytes> delete = new ArrayList<>(List.of(Bytes.of("DEL")));
        delete.addAll(script.keys());
        if (delete.size() > 1) {
            control().send(delete, deleted -> {});
        }
    }

    /** Orders what the pipeline holds before whatever a client sends next on its own connection. */
    private void settle() {
        if (stepByStep) {
            control().drain();
        }
    }

    private Optional<Route> routeOfUnansweredStep() {
        return script.steps().stream()
                .skip(recorder.answeredSteps())
                .findFirst()
                .flatMap(step -> {
                    if (step instanceof Step.Reload || step instanceof Step.Restart) {
                        return Optional.of(Route.RELOAD);
                    }
                    return step instanceof Step.Restore ? Optional.of(Route.RESTORE) : Optional.empty();
                });
    }

    private Trace trace(Optional<Trace.Fault> fault) {
        return new Trace(script, recorder.exchanges(), copier.copies(), fault);
    }

    private Pipeline control() {
        return rig.primary().control();
    }
}
