package dev.xcheck.tools.explain;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.state.GroupView;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.model.state.StreamView;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A command that the playground suggests, using the first stream and its first group. */
record Suggestion(String label, String command) {
    static List<Suggestion> at(StepState state) {
        Optional<Diff<Bytes, StreamView>> first = state.keys().stream()
                .filter(key -> key.latest() instanceof StreamView)
                .map(StepState::streams)
                .findFirst();
        StreamView stream = first.map(Diff::latest).orElseGet(StreamView::empty);
        String key = spell(first.map(Diff::key), "jobs");
        Optional<? extends GroupView> group = stream.groups().values().stream().findFirst();
        String both = key + " " + spell(group.map(GroupView::name), "workers");
        StreamId entry = stream.firstId();
        StreamId pending = group.flatMap(
                        some -> some.pending().keySet().stream().findFirst())
                .orElse(entry);
        return Stream.of(
                        "XADD " + key + " "
                                + Long.toUnsignedString(stream.lastId().ms() + 1) + "-0 task email",
                        "XGROUP CREATE " + key + (group.isEmpty() ? " workers" : " audit") + " 0 MKSTREAM",
                        "XREADGROUP GROUP " + spell(group.map(GroupView::name), "workers") + " alice COUNT 2 STREAMS "
                                + key + " >",
                        "XACK " + both + " " + pending,
                        "XNACK " + both + " FAIL IDS 1 " + pending,
                        "XAUTOCLAIM " + both + " bob 1000 0",
                        "XDEL " + key + " " + entry,
                        "XDELEX " + key + " ACKED IDS 1 " + entry,
                        "XTRIM " + key + " MAXLEN ~ " + stream.length() / 2,
                        "!wait 1000")
                .map(command -> new Suggestion(command.substring(0, command.indexOf(' ')), command))
                .toList();
    }

    private static String spell(Optional<Bytes> name, String otherwise) {
        return name.map(word -> Quoting.join(List.of(word))).orElse(otherwise);
    }
}
