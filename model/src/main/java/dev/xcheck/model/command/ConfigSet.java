package dev.xcheck.model.command;

import dev.xcheck.model.profile.Trigger;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.NodeLimits;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * {@code CONFIG SET parameter value [parameter value ...]}
 *
 * <p>Only the two node settings have an effect, and their values are plain decimals. Any other parameter is accepted.
 */
final class ConfigSet {
    private ConfigSet() {}

    static Reply run(Arguments arguments, Context context) {
        NodeLimits limits = context.keyspace().limits();
        for (List<Bytes> pair : parsePairs(arguments)) {
            if (pair.get(0).is("stream-node-max-entries")) {
                limits = new NodeLimits(parseLimit(pair), limits.maxBytes());
            } else if (pair.get(0).is("stream-node-max-bytes")) {
                limits = new NodeLimits(limits.maxEntries(), parseLimit(pair));
            }
        }
        if (limits.effectiveBytes() < context.keyspace().limits().effectiveBytes()
                && context.server()
                        .databases()
                        .streams()
                        .anyMatch(stream -> !stream.nodes().isEmpty())) {
            context.keyspace().setOff(Trigger.NODE_BYTES_LOWERED);
        }
        context.keyspace().setLimits(limits);
        return Reply.Status.OK;
    }

    private static List<List<Bytes>> parsePairs(Arguments arguments) {
        if (arguments.remaining() % 2 != 0) {
            throw new CommandError(Errors.SYNTAX);
        }
        List<List<Bytes>> pairs = new ArrayList<>();
        Set<String> names = new HashSet<>();
        while (arguments.hasNext()) {
            if (!names.add(arguments.peek().keyword())) {
                throw failure(arguments.peek().beforeNul(), "duplicate parameter");
            }
            pairs.add(arguments.next(2));
        }
        return pairs;
    }

    /** No script can hold a bad value, so the wording is the model's own. */
    private static long parseLimit(List<Bytes> pair) {
        return pair.get(1).integer().stream()
                .filter(limit -> limit >= 0)
                .findAny()
                .orElseThrow(() -> failure(pair.get(0).beforeNul(), "argument must be a plain number"));
    }

    private static CommandError failure(String parameter, String reason) {
        return new CommandError("ERR CONFIG SET failed (possibly related to argument '" + parameter + "') - " + reason);
    }
}
