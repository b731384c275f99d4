package dev.xcheck.report.export;

import dev.xcheck.report.export.Action.Verb;
import dev.xcheck.script.Step;
import dev.xcheck.script.Transactions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** One run of redis-cli is one connection, and cannot stop half way for another. */
final class Connections {
    private Connections() {}

    /** The actions in order, with one client's commands in a row as one run, and every other action alone. */
    static List<List<Action>> runs(List<Action> actions) {
        List<List<Action>> runs = new ArrayList<>();
        Transactions transactions = new Transactions();
        Set<Integer> watching = new HashSet<>();
        Action previous = Action.of(Verb.PAUSE);
        for (Action action : actions) {
            boolean sends = action.verb() == Verb.SEND || action.verb() == Verb.BLOCK;
            if (action.verb() != Verb.SEND || previous.verb() != Verb.SEND || previous.client() != action.client()) {
                if (sends && (transactions.isOpen(action.client()) || watching.contains(action.client()))) {
                    throw new Inexpressible(
                            "redis-cli cannot hold a transaction or a WATCH open while something else happens",
                            Format.JUNIT);
                }
                runs.add(new ArrayList<>());
            }
            runs.get(runs.size() - 1).add(action);
            if (sends) {
                Step.Command command = new Step.Command(action.client(), action.words());
                transactions.follow(command);
                if (command.name().equals("WATCH")) {
                    watching.add(action.client());
                } else if (Set.of("UNWATCH", "EXEC", "DISCARD").contains(command.name())) {
                    watching.remove(action.client());
                }
            }
            previous = action;
        }
        return runs;
    }
}
