package dev.xcheck.target.external;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.syntax.CommandFlag;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.target.NoServerException;
import dev.xcheck.target.resp.Pipeline;
import dev.xcheck.target.resp.ServerFaultException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Finds out which commands an ACL or a managed service forbids, by sending each in a form that changes nothing. */
final class AclProbe {

    /** What xcheck needs in order to make a stream, read its state and the clock, and clean up. */
    private static final List<String> ESSENTIAL =
            List.of("DEL", "TIME", "XADD", "XINFO STREAM", "XINFO GROUPS", "XINFO CONSUMERS");

    private static final List<String> TRANSACTION = List.of("MULTI", "EXEC", "DISCARD", "WATCH", "UNWATCH");
    private static final Pattern REFUSAL = Pattern.compile("(?i)NOPERM|not allowed|not permitted|disabled");

    private AclProbe() {}

    /** The commands that act on xcheck's own keys alone. No other is tried here. */
    static List<String> harmless() {
        return CommandSpecs.names().stream()
                .filter(name -> !CommandSpecs.of(name).is(CommandFlag.SERVER_WIDE)
                        && !CommandSpecs.of(name).is(CommandFlag.OTHER_CLIENT)
                        && !CommandSpecs.of(name).is(CommandFlag.OF_DATABASES))
                .toList();
    }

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
        for (String name : harmless()) {
            if (pipeline.ask(sample(name)) instanceof Reply.Failure failure && isRefusal(name, failure)) {
                forbidden.put(name, "the server forbids it");
            }
        }
        if (TRANSACTION.stream().anyMatch(forbidden::containsKey)) {
            TRANSACTION.forEach(name -> forbidden.putIfAbsent(name, "the server forbids part of a transaction"));
        }
        return forbidden;
    }

    /** A managed service hides a command by calling it unknown. An unknown stream command, though, is a finding. */
    private static boolean isRefusal(String name, Reply.Failure failure) {
        String error = failure.text().chars();
        return REFUSAL.matcher(error).find() || (!name.startsWith("X") && error.contains("unknown command"));
    }

    /** A server counts a command's words before it asks the ACL. One word too many keeps SET from making a key. */
    private static List<Bytes> sample(String name) {
        List<Bytes> words = Quoting.split(Bytes.of(name));
        int length = Math.abs(CommandSpecs.of(name).arity()) + (name.equals("SET") ? 1 : 0);
        return Bytes.list(words, Collections.nCopies(length - words.size(), "k"));
    }
}
