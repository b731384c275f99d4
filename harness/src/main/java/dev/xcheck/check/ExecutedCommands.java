package dev.xcheck.check;

import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Role;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The commands of a trace that a server carried out, those in transactions too, in order. */
record ExecutedCommands(List<Executed> commands) {
    /**
     * One command.
     *
     * @param step the step in which it ran
     * @param reply a nil for a command that blocked
     */
    record Executed(int step, Step.Command command, Reply reply) {
        boolean is(String name) {
            return command.name().equals(name);
        }

        boolean has(String option) {
            return command.words(Role.OPTION).stream().anyMatch(word -> word.is(option));
        }
    }

    static ExecutedCommands of(Trace trace) {
        List<Executed> done = new ArrayList<>();
        Map<Integer, List<Step.Command>> queued = new HashMap<>();
        for (int i = 0; i < trace.exchanges().size(); i++) {
            if (trace.script().steps().get(i) instanceof Step.Command command) {
                Reply reply = trace.exchanges().get(i).reply().orElse(Reply.Nil.ARRAY);
                List<Step.Command> waiting = queued.computeIfAbsent(command.client(), client -> new ArrayList<>());
                if (reply.equals(Reply.Status.QUEUED)) {
                    waiting.add(command);
                } else if (command.name().equals("EXEC")) {
                    for (int n = 0; n < Math.min(waiting.size(), reply.items().size()); n++) {
                        done.add(new Executed(i, waiting.get(n), reply.items().get(n)));
                    }
                } else if (command.name().equals("MULTI") && reply.equals(Reply.Status.OK)) {
                    waiting.clear();
                } else {
                    done.add(new Executed(i, command, reply));
                }
            }
        }
        done.removeIf(one -> one.reply() instanceof Reply.Failure);
        return new ExecutedCommands(done);
    }
}
