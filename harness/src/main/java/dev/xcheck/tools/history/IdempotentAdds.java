package dev.xcheck.tools.history;

import dev.xcheck.model.Model;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.call.Signal;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.ProducersView;
import dev.xcheck.model.state.StreamView;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.Role;
import dev.xcheck.tools.history.ReaderNotes.Reason;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Has an idempotent add be new or a duplicate just as it was. Where all idempotent IDs expire within seconds, the
 * replay waits for that. Otherwise an ID that is used again after its expiry gets a producer of its own.
 */
final class IdempotentAdds implements Timing {
    /** A server sweeps once a second. */
    static final long SWEEP_DELAY_MILLIS = 500;

    private static final int LONGEST_AWAITED_SECONDS = 5;
    private static final int MOST_WAITS = 3;

    /** The entry that an idempotent ID last made, and how many it has made since the last wait. */
    private record Use(Reply id, int count) {}

    private final Model model;
    private final Map<List<Bytes>, Use> uses = new HashMap<>();
    private int waits;

    IdempotentAdds(Model model) {
        this.model = model;
    }

    @Override
    public List<Step> until(long now) {
        if (uses.isEmpty() || waits == MOST_WAITS || !model.timer().mayForget(now - SWEEP_DELAY_MILLIS)) {
            return List.of();
        }
        List<? extends ProducersView> remembering = model.streams()
                .map(StreamView::producers)
                .filter(producers -> !producers.pairs().isEmpty())
                .toList();
        long seconds =
                remembering.stream().mapToLong(ProducersView::duration).max().orElse(0);
        if (seconds > LONGEST_AWAITED_SECONDS
                || remembering.stream()
                        .anyMatch(producers -> producers.expiries(Long.MAX_VALUE - 1).stream()
                                .anyMatch(expiry -> expiry > now - SWEEP_DELAY_MILLIS))) {
            return List.of();
        }
        waits++;
        uses.clear();
        return List.of(new Step.Wait((int) seconds * 1_000 + ProducersView.SWEEP_GRACE_MILLIS + 50));
    }

    @Override
    public Rewrite before(List<Step> unit, long now) {
        return (command, reply, first) -> {
            int producer = command.name().equals("XADD") ? command.roles().indexOf(Role.PRODUCER) : -1;
            if (producer < 0 || !(reply.orElse(null) instanceof Reply.Bulk id)) {
                return command;
            }
            int count = uses.merge(
                            pair(command),
                            new Use(id, 1),
                            (last, next) -> last.id().equals(id) ? last : new Use(id, last.count() + 1))
                    .count();
            List<Bytes> words = new ArrayList<>(command.words());
            words.set(producer, new Bytes(words.get(producer).chars() + (count > 1 ? "#" + count : "")));
            return command.withWords(words);
        };
    }

    private static List<Bytes> pair(Step.Command add) {
        return Bytes.list(
                add.keys(),
                add.words(Role.PRODUCER),
                add.has("IDMP") ? add.words(Role.IID) : Bytes.list(add.words(Role.FIELD), add.words(Role.VALUE)));
    }

    /**
     * An idempotent add cannot be given its ID. Where later commands quote that, it becomes a plain add, or is left out
     * if it was a duplicate.
     */
    static List<SourcedStep> asPlainAdds(List<SourcedStep> steps, ReaderNotes notes) {
        Set<Bytes> keys = AutoIds.untieable(steps);
        Model model = new Model(Profile.intended(), Protocol.RESP2);
        List<SourcedStep> plain = new ArrayList<>();
        for (SourcedStep one : steps) {
            if (!(one.step() instanceof Step.Command command)
                    || command.mayBlock()
                    || command.keys().stream().noneMatch(keys::contains)) {
                plain.add(one);
                continue;
            }
            long now = one.source().micros() / 1000;
            model.timer().sweep(now - SWEEP_DELAY_MILLIS);
            Outcome outcome = model.apply(0, command.words(), () -> now);
            if (!command.name().equals("XADD") || !command.roles().contains(Role.PRODUCER)) {
                plain.add(one);
            } else if (outcome.signals().stream().anyMatch(Signal.Notification.class::isInstance)) {
                notes.add(Reason.PLAIN_ADD, one.source().line());
                plain.add(one.with(command.withWords(command.without("IDMP", "IDMPAUTO"))));
            } else {
                notes.add(Reason.RETRY, one.source().line());
            }
        }
        return plain;
    }
}
