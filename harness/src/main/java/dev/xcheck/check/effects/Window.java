package dev.xcheck.check.effects;

import static java.util.stream.Collectors.toSet;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.DifferenceKind;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Severity;
import dev.xcheck.check.Signature;
import dev.xcheck.model.Model;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.call.Signal;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.ObservedEffects;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One step, or several in a row, with what the model expects of them and what the server did.
 *
 * @param index that of the last step, which gets the blame
 * @param before gives the model as it was before the first
 * @param isOneStep if not, a timer has been at work, and the order of effects is open
 */
record Window(
        int index,
        List<Step> steps,
        Supplier<Model> before,
        Outcome expected,
        ObservedEffects actual,
        boolean isOneStep) {
    /** The last step. */
    Step step() {
        return steps.get(steps.size() - 1);
    }

    boolean has(Class<? extends Step> kind) {
        return steps.stream().anyMatch(kind::isInstance);
    }

    /** Joins windows in halves, since one by one would cost the square of a long script's length. */
    static Window joined(List<Window> inOrder) {
        int half = inOrder.size() / 2;
        return half == 0
                ? inOrder.get(0)
                : joined(inOrder.subList(0, half)).then(joined(inOrder.subList(half, inOrder.size())));
    }

    private Window then(Window next) {
        ObservedEffects effects = next.actual;
        return new Window(
                next.index,
                concat(steps, next.steps),
                before,
                expected.then(next.expected),
                new ObservedEffects(
                        both(actual.events(), effects.events(), Window::concat),
                        both(
                                actual.invalidated(),
                                effects.invalidated(),
                                (first, second) -> new ObservedEffects.Invalidated(
                                        Set.copyOf(concat(first.keys(), second.keys())),
                                        first.everything() || second.everything())),
                        both(
                                actual.propagated(),
                                effects.propagated(),
                                (first, second) -> new ObservedEffects.Propagated(
                                        concat(first.commands(), second.commands()), OptionalLong.empty())),
                        List.of(),
                        Optional.empty()),
                false);
    }

    /**
     * The same, less each effect on these keys that the model does not expect. What is passed on is kept only if it is
     * about none of them.
     */
    Window withoutSurplusOn(Set<Bytes> keys) {
        List<Signal.Notification> unmatched = new ArrayList<>(expected(Signal.Notification.class));
        Set<Bytes> signalled = expected(Signal.Invalidation.class).stream()
                .map(Signal.Invalidation::key)
                .collect(toSet());
        ObservedEffects kept = new ObservedEffects(
                actual.events()
                        .map(events -> events.stream()
                                .filter(event -> unmatched.remove(event) || !keys.contains(event.key()))
                                .toList()),
                actual.invalidated()
                        .map(told -> new ObservedEffects.Invalidated(
                                told.keys().stream()
                                        .filter(key -> signalled.contains(key) || !keys.contains(key))
                                        .collect(toSet()),
                                told.everything())),
                actual.propagated()
                        .filter(sent -> sent.commands().stream()
                                .allMatch(words -> Collections.disjoint(CommandSpecs.words(words, Role.KEY), keys))),
                List.of(),
                Optional.empty());
        return new Window(index, steps, before, expected, kept, false);
    }

    private static <T> Optional<T> both(Optional<T> first, Optional<T> second, BinaryOperator<T> join) {
        return first.flatMap(one -> second.map(other -> join.apply(one, other)));
    }

    private static <T> List<T> concat(Collection<T> first, Collection<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    <T extends Signal> List<T> expected(Class<T> kind) {
        return expected.signals().stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    /** A mismatch whose title is the step's name and then these words. */
    Mismatch mismatch(CheckKind check, String field, String kind, Severity severity, String words, Evidence evidence) {
        return new Mismatch(
                new Signature(check, field, step().name(), new DifferenceKind.Other(kind)),
                severity,
                step().name() + " " + words,
                index,
                evidence);
    }
}
