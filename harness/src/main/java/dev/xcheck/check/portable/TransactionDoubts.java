package dev.xcheck.check.portable;

import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.TransactionTracker;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Follows the transactions of one script, and which of them may end otherwise on the server than in the model. */
final class TransactionDoubts {
    private final Script script;
    private final TransactionTracker transactions = new TransactionTracker();
    private final Set<Integer> watching = new HashSet<>();
    private final Set<Integer> inDoubt = new HashSet<>();

    TransactionDoubts(Script script) {
        this.script = script;
    }

    /** The indexes of the commands that the step runs, if it is an EXEC. */
    List<Integer> answeredBy(Step step) {
        return transactions.answeredBy(step);
    }

    List<Step> queuedFor(Step step) {
        return answeredBy(step).stream().map(script.steps()::get).toList();
    }

    boolean isInDoubt(Step step) {
        return step instanceof Step.Command command
                && command.name().equals("EXEC")
                && inDoubt.contains(command.client());
    }

    boolean isOpen(int client) {
        return transactions.isOpen(client);
    }

    /**
     * No dump shows a queue or a watch, so a wrong reply about one, or wrong data under a watch, leaves it in doubt.
     */
    void follow(int index, Step.Command command, Optional<Reply> reply, boolean replyDiffers, boolean dataDiffers) {
        int client = command.client();
        boolean wasOpen = isOpen(client);
        transactions.follow(command, index, reply);
        if (command.name().equals("WATCH")) {
            watching.add(client);
        }
        if (dataDiffers) {
            inDoubt.addAll(watching);
        }
        if (wasOpen && !isOpen(client)) {
            watching.remove(client);
            inDoubt.remove(client);
        } else if (replyDiffers && (wasOpen || watching.contains(client))) {
            inDoubt.add(client);
        }
    }
}
