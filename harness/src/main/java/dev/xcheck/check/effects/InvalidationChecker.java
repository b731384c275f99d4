package dev.xcheck.check.effects;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.Fidelity;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Severity;
import dev.xcheck.check.Suppressions;
import dev.xcheck.check.Tolerance;
import dev.xcheck.check.UnconfirmedDifferences;
import dev.xcheck.model.call.Signal;
import dev.xcheck.model.profile.UnconfirmedRule;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.script.ObservedEffects;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The invalidation check: a tracking client must be told of each key that it has read and that changes, and of no
 * other.
 */
final class InvalidationChecker {
    private final Script script;
    private final Fidelity fidelity;
    private final Suppressions log;
    private final Set<String> notices;

    /** The keys that xcheck has read since it was last told of them. */
    private final Set<Bytes> tracked = new HashSet<>();

    InvalidationChecker(Script script, Fidelity fidelity, Suppressions log, Set<String> notices) {
        this.script = script;
        this.fidelity = fidelity;
        this.log = log;
        this.notices = notices;
        trackAll();
    }

    void trackAll() {
        tracked.addAll(script.keys());
    }

    void track(List<Trace.Observation> dumps) {
        dumps.forEach(dump -> tracked.add(dump.query().get(dump.query().size() > 2 ? 2 : 1)));
    }

    void untrack(ObservedEffects.Invalidated told) {
        tracked.removeAll(told.everything() ? Set.copyOf(tracked) : told.keys());
    }

    Optional<Mismatch> check(Window window) {
        if (window.actual().invalidated().isEmpty()) {
            return Optional.empty();
        }
        ObservedEffects.Invalidated told = window.actual().invalidated().get();
        List<Signal.Invalidation> expected = window.expected(Signal.Invalidation.class);
        Optional<Signal.Invalidation> stale = expected.stream()
                .filter(one -> one.need() != Signal.Need.ALLOWED
                        && tracked.contains(one.key())
                        && !told.everything()
                        && !told.keys().contains(one.key()))
                .min(Comparator.comparing(Signal.Invalidation::need));
        untrack(told);
        if (stale.filter(one -> one.need() == Signal.Need.FOR_GROUPS).isPresent()
                && fidelity.doubts(UnconfirmedRule.GROUP_WATCH_FIX)) {
            log.tolerate(Tolerance.UNCONFIRMED_RULE, script, window.index());
            notices.add(UnconfirmedDifferences.notice(UnconfirmedRule.GROUP_WATCH_FIX));
        } else if (stale.isPresent()) {
            return Optional.of(mismatch(
                    window,
                    "not sent",
                    "changes a key, and tells no client that tracks it",
                    stale.get().key(),
                    true));
        }
        if (told.everything() && !replacesEveryKey(window)) {
            return Optional.of(window.mismatch(
                    CheckKind.INVALIDATION,
                    "tracking",
                    "surplus",
                    Severity.REPLY,
                    "invalidates every key, and has emptied no database",
                    Evidence.of(EffectText.NOTHING, "invalidate every key")));
        }
        return told.keys().stream()
                .filter(key -> expected.stream().noneMatch(one -> one.key().equals(key)))
                .sorted()
                .findFirst()
                .map(key -> mismatch(window, "surplus", "invalidates a key that it has not changed", key, false));
    }

    private static boolean replacesEveryKey(Window window) {
        return window.has(Step.Reload.class)
                || window.expected().propagated().stream().anyMatch(PropagationChecker::isOfEveryKey);
    }

    private static Mismatch mismatch(Window window, String kind, String words, Bytes key, boolean shouldTell) {
        String invalidated = "invalidate " + Quoting.join(List.of(key));
        return window.mismatch(
                CheckKind.INVALIDATION,
                "tracking",
                kind,
                Severity.REPLY,
                words,
                shouldTell
                        ? Evidence.of(invalidated, EffectText.NOTHING)
                        : Evidence.of(EffectText.NOTHING, invalidated));
    }
}
