package dev.xcheck.tools.explain;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.GroupView;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.model.state.StreamView;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.text.TextFormat;
import java.util.List;
import java.util.Optional;

/** What one trim or delete does under each of KEEPREF, DELREF and ACKED, for {@code policies.html}. */
record PolicyComparison(List<Row> rows) {
    private static final int LONGEST_REPLY = 60;
    /**
     * The outcome under one policy. The lists of IDs are empty if there is none.
     *
     * @param chosen whether the step has this policy
     * @param dangling the removed entries that are still pending
     * @param dropped the IDs whose pending record is gone from some group
     */
    record Row(String policy, boolean chosen, String reply, String removed, String dangling, String dropped) {}

    /** Empty unless the step has run a command that takes a policy. */
    static Optional<PolicyComparison> of(Step step, StepState state) {
        if (!(step instanceof Step.Command command)
                || !command.spec().options().containsAll(CommandSpecs.POLICIES)
                || (command.name().equals("XADD") && !command.has("MAXLEN") && !command.has("MINID"))
                || state.outcome()
                        .reply()
                        .filter(reply -> !(reply instanceof Reply.Failure || reply.equals(Reply.Status.QUEUED)))
                        .isEmpty()) {
            return Optional.empty();
        }
        String chosen =
                CommandSpecs.POLICIES.stream().filter(command::has).findFirst().orElse(CommandSpecs.POLICIES.get(0));
        return Optional.of(new PolicyComparison(CommandSpecs.POLICIES.stream()
                .map(policy -> row(command, policy, policy.equals(chosen), state))
                .toList()));
    }

    private static Row row(Step.Command command, String policy, boolean chosen, StepState state) {
        List<Bytes> words = command.without(CommandSpecs.POLICIES.toArray(String[]::new));
        words.add(1 + command.spec().syntax().head().size(), Bytes.of(policy));
        ModelRunner runner = state.before().copy();
        Reply reply = runner.play(command.withWords(words), state::now).reply().orElseThrow();
        Bytes key = command.keys().get(0);
        StreamView after = runner.model().keyspace().streamOrEmpty(key);
        Diff<Bytes, StreamView> stream =
                new Diff<>(key, state.before().model().keyspace().streamOrEmpty(key), after);
        List<StreamId> removed = Diff.keys(stream.within(StreamView::entries), Diff::isRemoved);
        List<StreamId> dropped = stream.within(StreamView::groups).stream()
                .flatMap(group -> Diff.keys(group.within(GroupView::pending), Diff::isRemoved).stream())
                .distinct()
                .sorted()
                .toList();
        return new Row(
                policy,
                chosen,
                TextFormat.shortened(reply.toString().replace("(integer) ", ""), LONGEST_REPLY),
                Abbreviations.ids(removed),
                Abbreviations.ids(removed.stream().filter(after::isPending).toList()),
                Abbreviations.ids(dropped));
    }
}
