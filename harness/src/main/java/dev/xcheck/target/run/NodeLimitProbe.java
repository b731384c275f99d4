package dev.xcheck.target.run;

import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.NodeLimits;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.target.resp.Pipeline;
import dev.xcheck.target.resp.ServerFaultException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * Finds a server's node limits, if need be by adding entries until it opens a second node. The model then tells which
 * limit gives that result. A limit beyond the experiments, or hidden by the other limit, counts as none.
 */
final class NodeLimitProbe {
    /** Half of the least that a server can be told to accept in one word. */
    private static final int LONGEST_VALUE = 1 << 19;

    private static final int MOST_ENTRIES = 1 << 13;

    /** The parts of an ID take the least room while they are this close to those of the node's first. */
    private static final int SMALL_NUMBERS = 128;

    private static final List<Bytes> DELETE = Bytes.list("DEL", "k");
    private static final List<Bytes> DESCRIBE = Bytes.list("XINFO", "STREAM", "k");

    private NodeLimitProbe() {}

    /** Both limits, by parameter. */
    static Map<String, String> limits(Pipeline server, Profile profile) {
        Map<String, String> shown = new ServerConfig(server).read();
        String entries = shown.getOrDefault(Settings.NODE_ENTRIES, "");
        String bytes = shown.getOrDefault(Settings.NODE_BYTES, "");
        return entries.matches("\\d{1,18}") && bytes.matches("\\d{1,18}")
                ? Map.of(Settings.NODE_ENTRIES, entries, Settings.NODE_BYTES, bytes)
                : Settings.of(measure(adds -> describe(server, adds), profile));
    }

    private static NodeLimits measure(Function<List<List<Bytes>>, Reply> server, Profile profile) {
        NodeLimits usual = NodeLimits.DEFAULT;
        OptionalInt length = leastThatSplits(server, NodeLimitProbe::withValueOf, LONGEST_VALUE);
        if (length.equals(OptionalInt.of(0))) {
            return new NodeLimits(1, usual.maxBytes());
        }
        int usualLength = leastThatSplits(model(usual, profile), NodeLimitProbe::withValueOf, LONGEST_VALUE)
                .orElseThrow();
        long bytes = length.isEmpty() ? 0 : usual.maxBytes() + length.getAsInt() - usualLength;

        OptionalInt entries = leastThatSplits(server, NodeLimitProbe::oneMoreThan, MOST_ENTRIES);
        boolean explainedByBytes = entries.equals(
                leastThatSplits(model(new NodeLimits(0, bytes), profile), NodeLimitProbe::oneMoreThan, MOST_ENTRIES));
        int fitting = entries.orElse(Integer.MAX_VALUE);
        if (explainedByBytes) {
            return new NodeLimits(fitting <= usual.maxEntries() ? usual.maxEntries() : 0, bytes);
        }
        return new NodeLimits(entries.orElse(0), bytes);
    }

    /** Doubles and then halves, so that a server with small limits is sent little. */
    private static OptionalInt leastThatSplits(
            Function<List<List<Bytes>>, Reply> server, IntFunction<List<List<Bytes>>> experiment, int most) {
        int low = -1;
        int high = 1;
        for (; !hasSplit(server.apply(experiment.apply(high))); high *= 2) {
            if (high >= most) {
                return OptionalInt.empty();
            }
            low = high;
        }
        while (high - low > 1) {
            int middle = (low + high) / 2;
            if (hasSplit(server.apply(experiment.apply(middle)))) {
                high = middle;
            } else {
                low = middle;
            }
        }
        return OptionalInt.of(high);
    }

    private static boolean hasSplit(Reply description) {
        return ReplyPath.field(description, "radix-tree-keys")
                .filter(nodes -> nodes instanceof Reply.Int count && count.value() > 1)
                .isPresent();
    }

    private static List<List<Bytes>> withValueOf(int length) {
        return List.of(add(0, ""), add(1, "v".repeat(length)));
    }

    /** The limit on entries, found with entries of the least possible size. */
    private static List<List<Bytes>> oneMoreThan(int count) {
        List<List<Bytes>> adds = new ArrayList<>();
        for (int index = 0; index <= count; index++) {
            adds.add(add(index, ""));
        }
        return adds;
    }

    private static List<Bytes> add(int index, String value) {
        return Bytes.list("XADD", "k", (1 + index / SMALL_NUMBERS) + "-" + index % SMALL_NUMBERS, "", value);
    }

    private static Reply describe(Pipeline server, List<List<Bytes>> adds) {
        adds.forEach(add -> server.send(add, id -> ServerFaultException.unlessRefused("XADD", id)));
        Reply description = server.ask(DESCRIBE);
        server.ask(DELETE);
        return description;
    }

    private static Function<List<List<Bytes>>, Reply> model(NodeLimits limits, Profile profile) {
        Script blank = Script.of().withSettings(new Settings(Settings.of(limits), Set.of()));
        return adds -> {
            ModelRunner runner = new ModelRunner(blank, profile);
            adds.forEach(add -> runner.read(add, 0));
            return runner.read(DESCRIBE, 0);
        };
    }
}
