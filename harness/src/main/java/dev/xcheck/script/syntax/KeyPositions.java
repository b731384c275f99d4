package dev.xcheck.script.syntax;

import dev.xcheck.model.reply.Bytes;
import java.util.List;

/** Tells whether every server takes the same words of a command for its keys as the table does. */
public final class KeyPositions {
    private KeyPositions() {}

    public static boolean areCertain(List<Bytes> words) {
        String name = CommandSpecs.name(words);
        if (name.equals("DUMP") || name.equals("RESTORE")) {
            return true;
        }
        if (!CommandSpecs.names()
                .contains(name)) { // Some server may know the subcommand, and take the next word for a key.
            return words.size() <= 2 && (name.equals("XGROUP") || name.equals("XINFO"));
        }
        if (name.equals("COPY")
                || name.equals("BITOP")) { // An option that the table lacks may name another database, or make a key of
            // another word.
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
