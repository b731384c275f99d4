package dev.xcheck.target.run;

import dev.xcheck.check.StreamSnapshot;
import dev.xcheck.check.UnsupportedError;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;
import dev.xcheck.script.syntax.Role;
import dev.xcheck.target.resp.Pipeline;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads keys through ordinary commands, asking only about the streams and groups that the server says it has. */
record PortableDump(Pipeline pipeline, Script script) {
    /** More pending records than any script makes. */
    private static final Bytes ALL = Bytes.of(1_000_000);

    /** {@code types} has a TYPE command for each key. The last answers arrive when the pipeline is next drained. */
    List<List<Trace.Observation>> read(List<List<Bytes>> types) {
        List<Trace.Observation> ofKeys = pipeline.observe(types);
        pipeline.drain();
        List<Trace.Observation> ofStreams = pipeline.observe(
                ofKeys.stream().flatMap(PortableDump::aboutStream).toList());
        pipeline.drain();
        return List.of(
                ofKeys,
                ofStreams,
                pipeline.observe(ofStreams.stream().flatMap(this::aboutGroups).toList()));
    }

    /** The keys whose entries are not in order, or not as many as their length says. No model can follow those. */
    static List<Bytes> spoiledKeys(List<Trace.Observation> dump) {
        return dump.stream()
                .filter(range -> range.query().get(0).is("XRANGE") && range.reply() instanceof Reply.Array)
                .filter(range ->
                        !isAscending(range.reply().items()) || dump.stream().anyMatch(info -> denies(info, range)))
                .map(range -> range.query().get(1))
                .toList();
    }

    private static boolean isAscending(List<Reply> entries) {
        List<StreamId> ids = entries.stream()
                .map(entry -> StreamSnapshot.toId(
                        entry.items().isEmpty() ? entry : entry.items().get(0)))
                .toList();
        return IntStream.range(0, ids.size()).allMatch(i -> ids.get(i).isAbove(i == 0 ? StreamId.MIN : ids.get(i - 1)));
    }

    private static boolean denies(Trace.Observation info, Trace.Observation range) {
        return info.query().equals(Bytes.list("XINFO", "STREAM", range.query().get(1)))
                && ((info.reply() instanceof Reply.Failure && !UnsupportedError.isSaidBy(info.reply()))
                        || ReplyPath.field(info.reply(), "length")
                                .filter(length -> !length.equals(
                                        Reply.Int.of(range.reply().items().size())))
                                .isPresent());
    }

    private static Stream<List<Bytes>> aboutStream(Trace.Observation type) {
        Bytes key = type.query().get(1);
        return Pipeline.text(type.reply()).equals("stream")
                ? Stream.of(
                        Bytes.list("XRANGE", key, "-", "+"),
                        Bytes.list("XINFO", "STREAM", key),
                        Bytes.list("XINFO", "GROUPS", key))
                : Stream.empty();
    }

    /** Without XINFO GROUPS, any group that the script names may be there. */
    private Stream<List<Bytes>> aboutGroups(Trace.Observation listing) {
        if (!listing.query().get(1).is("GROUPS") || !listing.query().get(0).is("XINFO")) {
            return Stream.empty();
        }
        Bytes key = listing.query().get(2);
        Stream<Bytes> groups = listing.reply() instanceof Reply.Failure
                ? script.commands().flatMap(command -> command.words(Role.GROUP).stream())
                : listing.reply().items().stream()
                        .flatMap(group -> ReplyPath.field(group, "name").stream())
                        .map(name -> new Bytes(Pipeline.text(name)));
        return groups.distinct()
                .sorted()
                .flatMap(group -> Stream.of(
                        Bytes.list("XPENDING", key, group, "-", "+", ALL),
                        Bytes.list("XINFO", "CONSUMERS", key, group)));
    }
}
