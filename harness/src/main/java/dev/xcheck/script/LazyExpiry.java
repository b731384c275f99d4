package dev.xcheck.script;

import dev.xcheck.model.reply.Bytes;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The places where a script lets a key expire and then uses it: a PEXPIRE, a short wait that outlasts it, and a command
 * on that key. There the command must be the one to find that the key has expired. So no state is read between the
 * three steps, and the server's timer is kept from removing the key.
 *
 * @param starts the index of each such PEXPIRE
 */
public record LazyExpiry(Set<Integer> starts) {
    public static final List<Bytes> STOP_TIMER = Bytes.list("DEBUG", "SET-ACTIVE-EXPIRE", 0);
    public static final List<Bytes> START_TIMER = Bytes.list("DEBUG", "SET-ACTIVE-EXPIRE", 1);

    /** A longer wait is there to test the timer, which runs ten times a second by default. */
    private static final int LONGEST_WAIT_MILLIS = 99;

    /** It finds none after a read that may block, since a blocked reader must be seen to wake when its key expires. */
    public static LazyExpiry in(Script script) {
        Set<Integer> starts = new HashSet<>();
        List<Step> steps = script.steps();
        TransactionTracker transactions = new TransactionTracker();
        for (int index = 0; index + 2 < steps.size(); index++) {
            if (steps.get(index) instanceof Step.Command command) {
                if (command.mayBlock()) {
                    break;
                }
                if (!transactions.anyOpen()
                        && steps.get(index + 1) instanceof Step.Wait wait
                        && runsOutIn(command, wait)
                        && steps.get(index + 2) instanceof Step.Command next
                        && next.keys().containsAll(command.keys())
                        && !starts.contains(index - 2)) {
                    starts.add(index);
                }
            }
            transactions.follow(steps.get(index));
        }
        return new LazyExpiry(starts);
    }

    private static boolean runsOutIn(Step.Command command, Step.Wait wait) {
        return command.name().equals("PEXPIRE")
                && command.words().size() == 3
                && wait.millis() <= LONGEST_WAIT_MILLIS
                && command.words().get(2).integer().orElse(Long.MAX_VALUE) < wait.millis();
    }

    public boolean beginsAt(int step) {
        return starts.contains(step);
    }

    /** Whether the state goes unread after this step. */
    public boolean goesOnAfter(int step) {
        return beginsAt(step) || beginsAt(step - 1);
    }

    /** Whether this is the command that finds the key expired. */
    public boolean endsAt(int step) {
        return beginsAt(step - 2);
    }
}
