package dev.xcheck.check.effects;

import dev.xcheck.check.ExactFidelity;
import dev.xcheck.check.Fidelity;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Suppressions;
import dev.xcheck.model.Model;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.call.Signal;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.LazyExpiry;
import dev.xcheck.script.ObservedEffects;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import dev.xcheck.script.TransactionTracker;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The events, invalidation, propagation and keys checks, for the steps of one script in order. */
public final class SideEffectChecker {
    private final Trace trace;
    private final Profile profile;
    private final Set<Integer> databases;

    private final LazyExpiry lazyExpiry;
    private final boolean clockRunsOn;
    private final EventChecker events;
    private final InvalidationChecker invalidations;
    /**
     * The steps whose keys are not compared: those that were refused, have not run yet, or were wrong in other ways.
     */
    private final Set<Integer> keysUnchecked = new HashSet<>();

    private final TransactionTracker transactions = new TransactionTracker();

    /** Steps whose effects are compared together, since a timer may have acted between a dump and a marker. */
    private final List<Window> open = new ArrayList<>();

    public SideEffectChecker(Trace trace, Profile profile, Fidelity fidelity, Suppressions log, Set<String> notices) {
        this.events = new EventChecker(trace.script(), fidelity, log, notices);
        this.trace = trace;
        this.profile = profile;
        this.databases = trace.script().databases();
        this.lazyExpiry = LazyExpiry.in(trace.script());
        this.clockRunsOn = fidelity instanceof ExactFidelity exact && exact.clockRunsOn();
        this.invalidations = new InvalidationChecker(trace.script(), fidelity, log, notices);
    }

    /**
     * What is wrong in a step whose reply and state are right.
     *
     * @param before gives the model as it was before the step
     */
    public List<Mismatch> follow(int index, Supplier<Model> before, Model after, Outcome outcome) {
        Step step = trace.script().steps().get(index);
        Trace.Exchange exchange = trace.exchanges().get(index);
        List<Mismatch> found = new ArrayList<>(0);
        noteRefusals(index, outcome);
        if (exchange.effects().equals(ObservedEffects.NONE)) {
            return found;
        }
        exchange.effects().commands().stream()
                .filter(info -> !keysUnchecked.contains(info.step()))
                .forEach(info -> KeyChecker.check(info, trace.script(), profile).ifPresent(found::add));
        boolean timerIsDue = lazyExpiry.goesOnAfter(index)
                || after.timer().hasWorkBy(exchange.clock().latest());
        if (step instanceof Step.Takeover) {
            found.addAll(finish(index - 1, before.get()));
            invalidations.trackAll();
            return found;
        }
        open.add(new Window(
                index,
                List.of(step),
                (timerIsDue && open.isEmpty()) ? constant(before.get().copy()) : before,
                outcome,
                exchange.effects(),
                outcome.signals().stream()
                        .noneMatch(signal -> signal instanceof Signal.Notification event
                                && event.event().equals("expired"))));
        if (!timerIsDue) {
            found.addAll(compare(close(), after));
            invalidations.track(exchange.state());
        }
        return found;
    }

    /** What is wrong in the steps that are still open after a server's last, less what its timer may have added. */
    public List<Mismatch> finish(int lastStep, Model after) {
        if (open.isEmpty()) {
            return List.of();
        }
        Window window = close();
        if (window.index() != lastStep) {
            return List.of();
        }
        Set<Bytes> timed = new HashSet<>();
        after.timer().expired(trace.exchanges().get(lastStep).clock().latest()).forEach(key -> timed.add(key.name()));
        after.blockedReads().forEach(read -> timed.addAll(read.keys()));
        return compare(window.withoutSurplusOn(timed), after);
    }

    private Window close() {
        Window window = Window.joined(open);
        open.clear();
        return window;
    }

    private List<Mismatch> compare(Window window, Model after) {
        Trace.Span clock = trace.exchanges().get(window.index()).clock();
        return Stream.of(
                        events.check(window),
                        invalidations.check(window),
                        new PropagationChecker(window, after, clock, clockRunsOn, trace.script(), databases).check())
                .flatMap(Optional::stream)
                .toList();
    }

    /** For a step that is wrong in other ways. */
    public void skip(int index) {
        keysUnchecked.add(index);
        transactions.follow(
                trace.script().steps().get(index),
                index,
                trace.exchanges().get(index).reply());
        trace.exchanges().get(index).effects().invalidated().ifPresent(invalidations::untrack);
    }

    private static Supplier<Model> constant(Model model) {
        return () -> model;
    }

    /** A server may say anything about the keys of a command that it refuses, or has not run. */
    private void noteRefusals(int index, Outcome outcome) {
        Step step = trace.script().steps().get(index);
        Reply reply = outcome.reply().orElse(Reply.Status.OK);
        if (reply instanceof Reply.Failure || reply.equals(Reply.Status.QUEUED)) {
            keysUnchecked.add(index);
        }
        List<Integer> queued = transactions.answeredBy(step);
        for (int i = 0; i < Math.min(queued.size(), reply.items().size()); i++) {
            if (!(reply.items().get(i) instanceof Reply.Failure)) {
                keysUnchecked.remove(queued.get(i));
            }
        }
        transactions.follow(step, index, outcome.reply());
    }
}
