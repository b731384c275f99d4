package dev.xcheck.check;

import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.Step;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What one command should have got, and what it got, at this place in a step's reply. */
public record CommandReply(Step.Command command, ReplyPath path, Reply expected, Reply actual) {

    /** The whole reply; or, if both sides have run the queued commands, the part for each of those. */
    public static List<CommandReply> split(Step.Command step, List<Step> queued, Reply expected, Reply actual) {
        boolean ranAll = !queued.isEmpty()
                && Stream.of(expected, actual)
                        .allMatch(reply ->
                                reply instanceof Reply.Array && reply.items().size() == queued.size());
        return ranAll
                ? IntStream.range(0, queued.size())
                        .mapToObj(i -> new CommandReply(
                                (Step.Command) queued.get(i),
                                ReplyPath.WHOLE.then(i),
                                expected.items().get(i),
                                actual.items().get(i)))
                        .toList()
                : List.of(new CommandReply(step, ReplyPath.WHOLE, expected, actual));
    }
}
