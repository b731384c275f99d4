package dev.xcheck.target.external;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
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
        if (!areKeysCertain(name, words)) {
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

    private static boolean areKeysCertain(String name, List<Bytes> words) {
        if (name.equals("DUMP") || name.equals("RESTORE")) {
            return true;
        }
        if (!CommandSpecs.names().contains(name)) {
            // Some server may know the subcommand, and take the next word for a key.
            return words.size() <= 2 && (name.equals("XGROUP") || name.equals("XINFO"));
        }
        if (name.equals("COPY")) {
            // An option can name another database.
            return !CommandSpecs.roles(words).contains(Role.STRAY);
        }
        return !CommandSpecs.of(name).options().contains("STREAMS") || hasOneListOfStreams(words);
    }

    /** An ACL, a cluster or a proxy looks for the word, wherever it stands, and takes what follows for keys. */
    private static boolean hasOneListOfStreams(List<Bytes> words) {
        List<Role> roles = CommandSpecs.roles(words);
        for (int i = 1; i < words.size(); i++) {
            if (words.get(i).is("STREAMS") && roles.get(i) != Role.OPTION && roles.get(i) != Role.KEY) {
                return false;
            }
        }
        return true;
    }
}
