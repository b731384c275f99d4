package dev.xcheck.generate.scenarios;

import dev.xcheck.generate.builder.ClientMode;
import dev.xcheck.generate.builder.Plan;
import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.commands.AddCommands;
import dev.xcheck.generate.values.EntryFields;
import dev.xcheck.generate.values.NewIds;
import dev.xcheck.generate.values.SizeBoundaries;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.Node;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.Capability;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Entries on either side of the sizes at which a node's encoding takes more bytes. No reply shows a node's size, so it
 * is measured: by an entry that just does not fit, and then by one that just does.
 */
public final class NodeSizeScenario {

    private static final List<Integer> LONG_STRINGS = List.of(4_095, 16_377);
    private static final int HUGE_STRING = 2_097_145;

    /** The largest numbers of fields for which an entry's element counts fit in one byte. */
    private static final List<Integer> FIELDS = List.of(61, 124, 127);

    /** The last count of live entries, or of tombstones, that takes one byte. */
    private static final int COUNT = 127;

    /** A longer entry would make every later dump costly. */
    private static final int LONGEST_GAUGE = 20_000;

    private static final int NEARLY_FULL = 100;

    private NodeSizeScenario() {}

    /** Adds an entry at one or more size boundaries, reads across it, and measures its node. */
    static void probe(ScriptBuilder builder) {
        Rng rng = builder.rng();
        // ID deltas and shared field names apply only after a node's first entry.
        if (SizeBoundaries.room(builder) < NEARLY_FULL && rng.percent(80)) {
            AddCommands.fill(builder, 1);
        }
        List<Bytes> entry = entry(builder);
        Object id = rng.percent(50) ? NewIds.next(builder) : SizeBoundaries.atDelta(builder);
        builder.command("XADD", builder.key(), id, entry).send();
        StreamId added = builder.stream().lastId();
        gauge(builder);
        readBackwards(builder);
        if (rng.percent(75)) {
            builder.command("XTRIM", builder.key(), "MINID", added.next().orElse(added))
                    .send();
        }
    }

    /** Brings the last node's count of live entries, or of tombstones, to where it takes another byte. */
    static void probeCounts(ScriptBuilder builder) {
        SizeBoundaries.lastNode(builder)
                .filter(node -> node.live().size() > COUNT)
                .ifPresent(node -> {
                    Rng rng = builder.rng();
                    int count = COUNT + rng.below(2);
                    int doomed = rng.percent(50)
                            ? node.live().size() - count
                            : Math.min(count, node.live().size() - 1);
                    if (doomed > 0) {
                        builder.send(
                                "XDEL", builder.key(), List.copyOf(node.live()).subList(0, doomed));
                    }
                    gauge(builder);
                });
    }

    /** The longest strings are too slow for an ordinary script, so they get a short one of their own. */
    public static Script huge(Plan plan, Rng rng, Script blank) {
        Settings settings = plan.can(Capability.CONFIG)
                ? Settings.DEFAULT.with(Settings.NODE_BYTES, Integer.toString(HUGE_STRING + 200))
                : Settings.DEFAULT;
        ScriptBuilder builder = new ScriptBuilder(plan, rng, ClientMode.PLAIN, blank.withSettings(settings));
        for (int length = HUGE_STRING; length <= HUGE_STRING + 1; length++) {
            builder.send("XADD", builder.key(), NewIds.next(builder), "f", EntryFields.text(length));
            StreamId added = builder.stream().lastId();
            builder.send("XADD", builder.key(), NewIds.next(builder), "f", "v");
            readBackwards(builder);
            // A tombstone takes the same room, and is not dumped.
            builder.send("XDEL", builder.key(), added);
            gauge(builder);
            readBackwards(builder);
        }
        return builder.script();
    }

    private static List<Bytes> entry(ScriptBuilder builder) {
        Rng rng = builder.rng();
        List<Bytes> names = SizeBoundaries.lastNode(builder)
                .map(Node::template)
                .orElse(builder.names().template());
        if (rng.percent(15)) {
            names = Collections.nCopies(rng.pick(FIELDS) + rng.below(2), names.get(0));
        } else if (rng.percent(30) || names.size() > FIELDS.get(0)) {
            names = rng.several(rng.between(1, 3), () -> shortWord(rng));
        }
        List<Bytes> entry = new ArrayList<>();
        for (Bytes name : names) {
            entry.add(name);
            entry.add(names.size() < FIELDS.get(0) ? shortWord(rng) : Bytes.EMPTY);
        }
        if (rng.percent(40)) {
            long room = builder.keyspace().limits().maxBytes();
            int length = rng.pick(LONG_STRINGS) + rng.below(2);
            if (length < room || rng.percent(10)) {
                entry.set(rng.below(entry.size()), EntryFields.text(length));
            }
        }
        return entry;
    }

    private static Bytes shortWord(Rng rng) {
        return rng.percent(70) ? Bytes.of(SizeBoundaries.integer(rng)) : SizeBoundaries.shortString(rng);
    }

    /** Measures the last node. The entry that does not fit opens a new node, and is deleted to free that again. */
    private static void gauge(ScriptBuilder builder) {
        for (int spare = 0; spare <= 1; spare++) {
            long length = SizeBoundaries.room(builder) - "f".length() - spare;
            if (length < 0 || length > LONGEST_GAUGE) {
                return;
            }
            builder.send("XADD", builder.key(), NewIds.next(builder), "f", EntryFields.text((int) length));
            builder.send("XDEL", builder.key(), builder.stream().lastId());
        }
    }

    /** Each element ends in its own length, which only a reverse iteration reads. */
    private static void readBackwards(ScriptBuilder builder) {
        builder.send("XREVRANGE", builder.key(), "+", "-", "COUNT", 3);
    }
}
