package dev.xcheck.check;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import dev.xcheck.script.TransactionTracker;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The commands of a trace that a server carried out, those in transactions too, in order. */
public record ExecutedCommands(List<Executed> commands) {
    /** One command, and the step in which it ran. The reply of one that blocked is a nil. */
    public record Executed(int step, Step.Command command, Reply reply) {
        public boolean is(String name) {
            return command.name().equals(name);
        }
    }

    public static ExecutedCommands of(Trace trace) {
        List<Executed> done = new ArrayList<>();
        List<Step> steps = trace.script().steps();
        TransactionTracker transactions = new TransactionTracker();
        for (int i = 0; i < trace.exchanges().size(); i++) {
            Reply reply = trace.exchanges().get(i).reply().orElse(Reply.Nil.ARRAY);
            List<Integer> queued = transactions.answeredBy(steps.get(i));
            for (int n = 0; n < Math.min(queued.size(), reply.items().size()); n++) {
                done.add(new Executed(
                        i,
                        (Step.Command) steps.get(queued.get(n)),
                        reply.items().get(n)));
            }
            if (steps.get(i) instanceof Step.Command command && !reply.equals(Reply.Status.QUEUED)) {
                done.add(new Executed(i, command, reply));
            }
            transactions.follow(steps.get(i), i, Optional.of(reply));
        }
        done.removeIf(one -> one.reply() instanceof Reply.Failure);
        return new ExecutedCommands(done);
    }

    /** These keys, and those that their values were renamed or copied to from the first step to the last. */
    public Set<Bytes> spread(Collection<Bytes> keys, int firstStep, int lastStep) {
        Set<Bytes> reached = new HashSet<>(keys);
        for (Executed done : commands) {
            if (done.step() >= firstStep
                    && done.step() <= lastStep
                    && (done.is("RENAME") || (done.is("COPY") && !done.reply().equals(Reply.Int.of(0))))
                    && done.command().keys().stream().limit(1).anyMatch(reached::contains)) {
                reached.addAll(done.command().keys());
            }
        }
        return reached;
    }
}
