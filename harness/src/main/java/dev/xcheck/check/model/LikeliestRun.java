package dev.xcheck.check.model;

import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.call.WokenClient;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.Trace;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Plays a trace's steps on a model, each in the way in which the server has most likely run it. It compares nothing.
 */
public final class LikeliestRun {
    private final Trace trace;
    private final ModelRunner runner;
    private final Map<Profile, List<Outcome>> shownByNextStep = new HashMap<>();
    private final Set<Integer> refused = new HashSet<>();
    private int played;
    private long now;

    public LikeliestRun(Trace trace, Profile profile) {
        this(trace, new ModelRunner(trace.script(), profile), 0);
    }

    private LikeliestRun(Trace trace, ModelRunner runner, int played) {
        this.trace = trace;
        this.runner = runner;
        this.played = played;
    }

    /** What a query answers after the step. Steps must be asked about in order. */
    Reply readAfter(int step, List<Bytes> query) {
        playUpTo(step + 1);
        return runner.read(query, now);
    }

    /** Whether the model has played this step and answered it with an error. */
    boolean hasRefused(int step) {
        return refused.contains(step);
    }

    /** Whether the step does or leaves something else, if the model turns to the other profile just before it. */
    public boolean differsAt(int step, Profile own, Profile other) {
        playUpTo(step);
        Function<Profile, List<Outcome>> shown =
                profile -> shownByNextStep.computeIfAbsent(profile, untried -> shownBy(step, profile));
        return !shown.apply(own).equals(shown.apply(other));
    }

    private List<Outcome> shownBy(int step, Profile profile) {
        LikeliestRun branch =
                new LikeliestRun(trace, new ModelRunner(runner.model().copyUnder(profile)), step);
        Outcome outcome = branch.playNext();
        return Stream.concat(
                        Stream.of(outcome),
                        trace.exchanges().get(step).state().stream()
                                .map(dump -> branch.runner.in(dump.database()).inspect(dump.query(), branch.now)))
                .toList();
    }

    private void playUpTo(int steps) {
        while (played < steps) {
            shownByNextStep.clear();
            playNext();
        }
    }

    private Outcome playNext() {
        Trace.Exchange exchange = trace.exchanges().get(played);
        List<Integer> released = exchange.woken().stream()
                .filter(woken -> woken.reply() instanceof Reply.Nil)
                .map(WokenClient::client)
                .toList();
        Interleaving interleaving = Interleaving.likeliest(exchange, released);
        now = interleaving.now();
        Outcome outcome = interleaving.play(runner, trace.script().steps().get(played), exchange, List.of());
        if (outcome.reply().orElse(null) instanceof Reply.Failure) {
            refused.add(played);
        }
        played++;
        return outcome;
    }
}
