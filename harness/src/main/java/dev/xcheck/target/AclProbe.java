package dev.xcheck.target;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.CommandSpecs;
import dev.xcheck.script.Role;
import dev.xcheck.target.lent.KeyPrefix;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Finds out which commands an ACL or a managed service forbids, by sending each in a form that changes nothing. */
final class AclProbe {
    /** These act on more than xcheck's own keys, so they are not tried here. */
    static final Set<String> SERVER_WIDE = Set.of("FLUSHALL", "CONFIG SET", "CLIENT UNBLOCK");

    /** What xcheck needs in order to make a stream, read its state and the clock, and clean up. */
    private static final List<String> ESSENTIAL =
            List.of("DEL", "TIME", "XADD", "XINFO STREAM", "XINFO GROUPS", "XINFO CONSUMERS");

    private static final List<String> TRANSACTION = List.of("MULTI", "EXEC", "DISCARD", "WATCH", "UNWATCH");
    private static final Pattern REFUSAL = Pattern.compile("(?i)NOPERM|not allowed|not permitted|disabled");

    /** A server counts a command's words before it asks the ACL, and no command needs more than these. */
    private static final int ENOUGH_WORDS = 9;

    private AclProbe() {}

    /** Each forbidden command with the reason. Throws {@link NoServerException} if one of them is essential. */
    static Map<String, String> forbidden(Pipeline pipeline, String source) {
        Map<String, String> forbidden = new TreeMap<>();
        for (String name : ESSENTIAL) {
            Reply reply = name.equals("TIME") ? pipeline.askTime() : pipeline.ask(sample(name));
            if (reply instanceof Reply.Failure failure && isRefusal(name, failure)) {
                throw new NoServerException("the " + source + " refuses " + name + ": "
                        + ServerFaultException.quote(failure) + ". xcheck needs " + String.join(", ", ESSENTIAL)
                        + " and the keys ~" + KeyPrefix.PATTERN);
            }
        }
        for (String name : CommandSpecs.commands()) {
            if (!SERVER_WIDE.contains(name)
                    && pipeline.ask(sample(name)) instanceof Reply.Failure failure
                    && isRefusal(name, failure)) {
                forbidden.put(name, "the server forbids it");
            }
        }
        if (TRANSACTION.stream().anyMatch(forbidden::containsKey)) {
            TRANSACTION.forEach(name -> forbidden.putIfAbsent(name, "the server forbids part of a transaction"));
        }
        return forbidden;
    }

    /** A service hides a command by calling it unknown. For a stream command, though, that is what xcheck checks. */
    private static boolean isRefusal(String name, Reply.Failure failure) {
        String error = failure.text().chars();
        return REFUSAL.matcher(error).find() || (!name.startsWith("X") && error.contains("unknown command"));
    }

    /** The command with one name for every argument, and a number of those that it takes. */
    private static List<Bytes> sample(String name) {
        List<Bytes> words = new ArrayList<>(Bytes.list(name.split(" ", -1)));
        words.addAll(Collections.nCopies(ENOUGH_WORDS - words.size(), Bytes.of("k")));
        int stray = CommandSpecs.roles(words).indexOf(Role.STRAY);
        // Stray words stand in for an option that is required, and keep SET from making a key.
        boolean padded = name.equals("SET")
                || (name.startsWith("X") && !CommandSpecs.options(name).isEmpty());
        return stray < 0 || padded ? words : words.subList(0, stray);
    }
}
