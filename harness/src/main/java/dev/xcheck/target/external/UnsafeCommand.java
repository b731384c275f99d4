package dev.xcheck.target.external;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.KeyPositions;
import java.util.List;
import java.util.Optional;

/** The ways in which a step could harm an external server, even with its keys prefixed. */
public enum UnsafeCommand {
    OTHER_KEYS("steps whose keys cannot be located for certain"),
    OTHER_CLIENTS("CLIENT UNBLOCK of anything but a plain client number"),
    /** A server sets memory aside for the whole count. */
    MEMORY("XAUTOCLAIM with a COUNT above " + UnsafeCommand.LARGEST_COUNT);

    private static final long LARGEST_COUNT = 65_536;

    private final String step;

    UnsafeCommand(String step) {
        this.step = step;
    }

    public String reason() {
        return step + ": not sent to a lent server";
    }

    public static Optional<UnsafeCommand> of(Step.Command command) {
        List<Bytes> words = command.words();
        String name = command.name();
        if (command.usesDatabases() || !KeyPositions.areCertain(words)) {
            return Optional.of(OTHER_KEYS);
        }
        // Only a plain number is replaced by the ID of one of xcheck's own connections.
        if (name.equals("CLIENT UNBLOCK")
                && words.size() > 2
                && words.get(2).integer().orElse(-1) < 0) {
            return Optional.of(OTHER_CLIENTS);
        }
        return name.equals("XAUTOCLAIM") && command.numbersAfter("COUNT").anyMatch(count -> count > LARGEST_COUNT)
                ? Optional.of(MEMORY)
                : Optional.empty();
    }
}
