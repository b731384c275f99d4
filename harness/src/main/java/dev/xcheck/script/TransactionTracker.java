package dev.xcheck.script;

import java.util.HashSet;
import java.util.Set;

/** Follows, from the steps alone, which clients are between MULTI and EXEC. */
public final class TransactionTracker {
    private final Set<Integer> open = new HashSet<>();

    public void follow(Step step) {
        if (step instanceof Step.Restart) {
            open.clear();
        } else if (step instanceof Step.Command command) {
            String name = command.name();
            boolean wellFormed = command.words().size() == 1;
            if (wellFormed && name.equals("MULTI")) {
                open.add(command.client());
            } else if (name.equals("EXEC") || (wellFormed && name.equals("DISCARD"))) {
                // Even an EXEC that is refused ends the transaction.
                open.remove(command.client());
            }
        }
    }

    public boolean isOpen(int client) {
        return open.contains(client);
    }

    public boolean anyOpen() {
        return !open.isEmpty();
    }
}
