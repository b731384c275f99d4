package dev.xcheck.shrink;

import dev.xcheck.model.Model;
import dev.xcheck.model.command.Outcome;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Keyspace;
import dev.xcheck.model.state.Mark;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A run of a script on the model, which tells the passes what each step did. */
final class DryRun {
    private static final long START = 1_800_000_000_000L;

    private final ModelRunner runner;
    private final Model model;
    private final List<Optional<Reply>> replies = new ArrayList<>();
    private final Map<Integer, List<Integer>> queued = new HashMap<>();
    private final Set<Mark> marks = EnumSet.noneOf(Mark.class);
    private boolean awaitsTimer;

    /** Runs the script, on a clock that moves by {@code tick} milliseconds a step. */
    DryRun(Script script, Profile profile, long tick) {
        runner = new ModelRunner(script, profile);
        model = runner.model();
        for (Step step : script.steps()) {
            replies.add(play(step, START + tick * replies.size()));
        }
    }

    /** The step's reply, which for a queued command is its part of the reply to EXEC. */
    Optional<Reply> reply(int step) {
        return replies.get(step);
    }

    /** The state after the last step. */
    Keyspace keyspace() {
        return model.keyspace();
    }

    /** Whether some step left work that the server's timer could do at any moment. */
    boolean awaitsTimer() {
        return awaitsTimer;
    }

    boolean met(Mark mark) {
        return marks.contains(mark);
    }

    /** The replies without what the clock shows in them directly. */
    List<String> course() {
        return replies.stream()
                .map(reply -> reply.map(DryRun::outline).orElse(""))
                .toList();
    }

    private static String outline(Reply reply) {
        if (reply instanceof Reply.Bulk bulk) {
            return StreamId.parse(bulk.value(), 0).map(id -> "-" + id.seq()).orElse("");
        }
        return reply.items().stream().map(DryRun::outline).toList().toString();
    }

    private Optional<Reply> play(Step step, long now) {
        int client = step instanceof Step.Command command ? command.client() : -1;
        boolean wasOpen = client >= 0 && model.inTransaction(client);
        Outcome outcome = runner.play(step, () -> now);
        if (step instanceof Step.Restart) {
            queued.clear();
        }
        marks.addAll(outcome.marks());
        awaitsTimer |= model.timer().nextCheck() <= now
                || (outcome.marks().contains(Mark.XIDMPRECORD_NEW)
                        && !model.timer().expiries(now).isEmpty());
        if (wasOpen) {
            outcome.reply().ifPresent(reply -> followTransaction(client, reply));
        }
        return outcome.reply();
    }

    private void followTransaction(int client, Reply reply) {
        List<Integer> steps = queued.computeIfAbsent(client, absent -> new ArrayList<>());
        if (!model.inTransaction(client)) {
            for (int i = 0; i < reply.items().size(); i++) {
                replies.set(steps.get(i), Optional.of(reply.items().get(i)));
            }
            steps.clear();
        } else if (reply instanceof Reply.Status) {
            steps.add(replies.size());
        }
    }
}
