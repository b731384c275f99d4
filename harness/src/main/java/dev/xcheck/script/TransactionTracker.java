package dev.xcheck.script;

import dev.xcheck.model.reply.Reply;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Follows which clients are between MULTI and EXEC, and which queued command each part of EXEC's reply answers. */
public final class TransactionTracker {

    /** For each client with an open transaction, the positions of the commands that it has queued. */
    private final Map<Integer, List<Integer>> open = new HashMap<>();

    public void follow(Step step) {
        if (step instanceof Step.Takeover) {
            open.clear();
        } else if (step instanceof Step.Command command) {
            String name = command.name();
            boolean wellFormed = command.words().size() == 1;
            if (wellFormed && name.equals("MULTI")) {
                open.putIfAbsent(command.client(), new ArrayList<>());
            } else if (name.equals("EXEC") || (wellFormed && name.equals("DISCARD"))) {
                // Even an EXEC that is refused ends the transaction.
                open.remove(command.client());
            }
        }
    }

    /** Also remembers the step under a position of the caller's choosing, if its reply says that it was queued. */
    public void follow(Step step, int position, Optional<Reply> reply) {
        follow(step);
        if (step instanceof Step.Command command
                && reply.filter(Reply.Status.QUEUED::equals).isPresent()) {
            open.getOrDefault(command.client(), new ArrayList<>()).add(position);
        }
    }

    /** If the step, which comes next, is an EXEC: the position of the command behind each part of its reply. */
    public List<Integer> answeredBy(Step step) {
        return step instanceof Step.Command command && command.name().equals("EXEC")
                ? open.getOrDefault(command.client(), List.of())
                : List.of();
    }

    public boolean isOpen(int client) {
        return open.containsKey(client);
    }

    public boolean anyOpen() {
        return !open.isEmpty();
    }
}
