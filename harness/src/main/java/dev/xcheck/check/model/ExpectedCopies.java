package dev.xcheck.check.model;

import static java.util.Objects.requireNonNull;

import dev.xcheck.check.ExecutedCommands;
import dev.xcheck.model.Model;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.AofLoad;
import dev.xcheck.script.Followers;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Predicts the result of each round trip in a trace. */
public final class ExpectedCopies {
    private final Trace trace;
    private final Followers followers;

    /** For each step that makes a copy. */
    private final Map<Integer, ModelRunner> byStep = new HashMap<>();

    private Model primary;

    public ExpectedCopies(Trace trace, Profile profile) {
        this.trace = trace;
        this.followers = new Followers(trace.script(), profile);
        this.primary = new ModelRunner(trace.script(), profile).model();
    }

    /** Called before each step: a reload's copy is read before the readers that it wakes have run. */
    void before(int index, Model model) {
        Step step = trace.script().steps().get(index);
        Trace.Exchange exchange = trace.exchanges().get(index);
        followers
                .before(
                        step,
                        model,
                        new AofLoad(
                                exchange.clock().earliest(), exchange.clock().latest(), exchange.state()))
                .ifPresent(follower -> byStep.put(index, follower));
        if (step instanceof Step.Reload || step instanceof Step.Restart) {
            byStep.put(index, ModelRunner.loaded(model));

        } else if (step instanceof Step.Restore restore) {
            ModelRunner restored = new ModelRunner(model.copyOfData());
            restored.play(restore, () -> 0);
            byStep.put(index, restored);
        }
    }

    void after(int index, Model model, Outcome outcome) {
        primary = model;
        Step step = trace.script().steps().get(index);
        if (step.name().equals("COPY")) {
            byStep.put(index, new ModelRunner(model.copyOf(step.keys())));
        }
        // Each reader that the step wakes reads the clock anew, and a replica runs nothing before the last has.
        Trace.Span clock = trace.exchanges().get(index).clock();
        followers.after(step, model, outcome, clock.earliest(), clock.latest());
    }

    /** The data with which the script goes on, if the step leaves it to a promoted replica or a replayed AOF. */
    Optional<Model> takingOver(int index) {
        return trace.script()
                .steps()
                .get(index)
                .roundTrip()
                .filter(RoundTrip::follows)
                .map(roundTrip -> requireNonNull(byStep.get(index)).model());
    }

    /** The model of the server itself, after the last step that was compared. */
    public Model primary() {
        return primary;
    }

    /** The model that predicts a copy. Its step must have been played. */
    public ModelRunner of(RoundTrip roundTrip, int step) {
        return switch (roundTrip) {
            case RELOAD, RESTORE, FAILOVER, KILL -> requireNonNull(byStep.get(step));
            case REPLICA -> followers.replica();
            case AOF -> replayed();
            case MIGRATE -> ModelRunner.loaded(primary);
            case ATOMIC_MIGRATE -> migratedAsCommands();
            case REWRITE -> rewritten();
        };
    }

    /** A server that has replayed its append-only file goes on with what it has loaded. */
    Model beforeRewrite() {
        return trace.script().settings().finalChecks().contains(RoundTrip.AOF)
                ? replayed().model()
                : primary;
    }

    private ModelRunner replayed() {
        List<Trace.Observation> shown = trace.copies().stream()
                .filter(copy -> copy.roundTrip() == RoundTrip.AOF)
                .flatMap(copy -> copy.copied().stream())
                .toList();
        return followers.aof(primary, new AofLoad(end(), shown));
    }

    private ModelRunner rewritten() {
        ModelRunner loaded = ModelRunner.loaded(beforeRewrite());
        if (rewritesAsCommands()) {
            loaded.model().rewrite(end());
        }
        return loaded;
    }

    /** A server may send a stream as a dump instead, and its copy is then the same as the original. */
    private ModelRunner migratedAsCommands() {
        ModelRunner loaded = ModelRunner.loaded(primary);
        loaded.model().migrateAsCommands(end());
        return loaded;
    }

    /** Whether a rewritten AOF holds commands, and not an RDB preamble. */
    public boolean rewritesAsCommands() {
        boolean on = !trace.script().settings().config().containsKey(Settings.RDB_PREAMBLE);
        for (ExecutedCommands.Executed done : ExecutedCommands.of(trace).commands()) {
            List<Bytes> words = done.command().words();
            for (int i = 2; done.is("CONFIG SET") && i + 1 < words.size(); i += 2) {
                on = words.get(i).is(Settings.RDB_PREAMBLE) ? words.get(i + 1).is("yes") : on;
            }
        }
        return !on;
    }

    /** The server's clock after the last step. */
    public long end() {
        return trace.exchanges().isEmpty()
                ? 0
                : trace.exchanges().get(trace.exchanges().size() - 1).clock().latest();
    }
}
