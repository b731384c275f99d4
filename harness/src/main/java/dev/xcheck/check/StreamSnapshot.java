package dev.xcheck.check;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;

/** A stream, parsed from a server's XINFO STREAM FULL. */
public record StreamSnapshot(Trace.Observation dump, Part stream, List<StreamId> entries, List<Part> groups) {
    /** The counters that fall, with no command, when a server sweeps expired idempotent IDs away. */
    public static final Set<String> SWEPT = Set.of("pids-tracked", "iids-tracked");

    /** Empty if the query is not XINFO STREAM FULL, or its reply lacks the lists. */
    public static Optional<StreamSnapshot> of(Trace.Observation observation) {
        Part stream = Part.whole(observation);
        if (!isWhole(observation) || !(stream.get("entries").reply() instanceof Reply.Array)) {
            return Optional.empty();
        }
        return Optional.of(new StreamSnapshot(observation, stream, stream.ids("entries"), stream.parts("groups")));
    }

    /** How many of the entries listed are above the group's position. */
    public long backlog(Part group) {
        return entries.stream().filter(group.id("last-delivered-id")::isBelow).count();
    }

    public static boolean isWhole(Trace.Observation observation) {
        List<Bytes> query = observation.query();
        return StateQueries.isOfStream(query) && query.get(query.size() - 1).is("0");
    }

    /** A part of the reply. Its path is computed lazily, since only violations need it. */
    public record Part(Supplier<ReplyPath> place, Reply reply) {
        public static Part whole(Trace.Observation observation) {
            return new Part(() -> ReplyPath.WHOLE, observation.reply());
        }

        /** Of a group or a consumer. */
        public Bytes name() {
            return value("name") instanceof Reply.Bulk name ? name.value() : Bytes.EMPTY;
        }

        public ReplyPath path() {
            return place.get();
        }

        public Part get(String name) {
            return new Part(() -> path().then(name), value(name));
        }

        public Reply value(String name) {
            return field(reply, name);
        }

        public OptionalLong number(String name) {
            return value(name) instanceof Reply.Int number ? OptionalLong.of(number.value()) : OptionalLong.empty();
        }

        public StreamId id(String name) {
            return toId(value(name));
        }

        public List<Part> parts(String name) {
            List<Reply> items = value(name).items();
            List<Part> parts = new ArrayList<>(items.size());
            for (int i = 0; i < items.size(); i++) {
                int index = i;
                parts.add(new Part(() -> path().then(name).then(index), items.get(i)));
            }
            return parts;
        }

        /** The IDs with which the rows of a list begin. */
        public List<StreamId> ids(String name) {
            List<Reply> rows = value(name).items();
            List<StreamId> ids = new ArrayList<>(rows.size());
            for (Reply row : rows) {
                ids.add(toId(row.items().isEmpty() ? row : row.items().get(0)));
            }
            return ids;
        }
    }

    /** A field that is missing counts as nil. */
    public static Reply field(Reply map, String name) {
        return ReplyPath.field(map, name).orElse(Reply.Nil.BULK);
    }

    /** What is no ID counts as 0-0, which no entry has. */
    public static StreamId toId(Reply reply) {
        return reply instanceof Reply.Bulk text
                ? StreamId.parse(text.value(), 0).orElse(StreamId.MIN)
                : StreamId.MIN;
    }
}
