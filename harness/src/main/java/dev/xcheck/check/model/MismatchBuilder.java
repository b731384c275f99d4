package dev.xcheck.check.model;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.DifferenceKind;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.InfoFields;
import dev.xcheck.check.LocatedDifference;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.ReplyMismatches;
import dev.xcheck.check.Severity;
import dev.xcheck.check.Signature;
import dev.xcheck.model.Timer;
import dev.xcheck.model.call.WokenClient;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns the differences at one step into {@link Mismatch}es, each with a signature and evidence. */
record MismatchBuilder(int index, Step step, Trace.Exchange exchange, StepAttempt attempt) {

    /** A reader that is woken longer than this before its time was woken by the step, and not by a timer. */
    private static final long SOON_MILLIS = 60_000;

    private static final Map<String, String> SHOWN_BY =
            Map.of("XINFO GROUPS", "groups", "XINFO CONSUMERS", "consumers");

    /** A mismatch for each difference, the most severe first. */
    List<Mismatch> all() {
        Optional<Mismatch> early = attempt.waitsAgree() ? Optional.empty() : ofEarlyTimer();
        if (early.isPresent()) {
            return List.of(early.get());
        }
        ReplyMismatches replies = new ReplyMismatches(index, step);
        List<LocatedDifference> inState = InfoFields.worstFirst(attempt.inState());
        boolean harmsData =
                inState.stream().anyMatch(state -> InfoFields.severity(state.difference()) == Severity.DATA);
        List<Mismatch> mismatches = new ArrayList<>();
        attempt.inReply().forEach(located -> mismatches.add(replies.of(located, !inState.isEmpty(), harmsData)));
        if (!attempt.waitsAgree()) {
            mismatches.add(ofWaits());
        }
        inState.forEach(located -> mismatches.add(
                located.difference().isOfShape() ? replies.ofShape(located) : ofState(located, replies)));
        return mismatches;
    }

    private Mismatch ofState(LocatedDifference located, ReplyMismatches replies) {
        String subject = located.field().equals(InfoFields.REPLY)
                ? SHOWN_BY.getOrDefault(located.command(), located.command())
                : located.field();
        Signature signature = located.signature(CheckKind.STATE, Optional.of(step.name()));
        return replies.mismatch(
                signature,
                InfoFields.severity(located.difference()),
                "Wrong " + subject + " after " + step.name(),
                located);
    }

    /**
     * A timer acts in whichever step happens to run, so no command is blamed, and the state that it leaves is no second
     * difference.
     */
    private Optional<Mismatch> ofEarlyTimer() {
        Timer timer = attempt.after().model().timer();
        long soon = exchange.clock().latest() + SOON_MILLIS;
        for (WokenClient woken : exchange.woken()) {
            boolean timedOut = woken.reply() instanceof Reply.Nil;
            long due = timedOut ? timer.deadline(woken.client()) : timer.claimableAt(woken.client());
            if (due > exchange.clock().latest() && due < soon && !(woken.reply() instanceof Reply.Failure)) {
                return Optional.of(new Mismatch(
                        new Signature(
                                CheckKind.BLOCKING,
                                timedOut ? "timeout" : "claim",
                                Optional.empty(),
                                DifferenceKind.Special.EARLY),
                        Severity.REPLY,
                        timedOut
                                ? "A blocked client times out before its time"
                                : "A reader that is blocked with CLAIM takes an entry before it has idled long enough",
                        index,
                        Evidence.ofWoken(StepComparison.woken(attempt.outcome()), exchange.woken())));
            }
        }
        return Optional.empty();
    }

    private Mismatch ofWaits() {
        Optional<Reply> expected = attempt.outcome().reply();
        if (expected.isPresent() != exchange.reply().isPresent()) {
            String kind = expected.isPresent() ? "blocks" : "does not block";
            String what = kind + " where it should" + (expected.isPresent() ? " not" : "");
            return ofBlocking(InfoFields.REPLY, kind, what, Evidence.ofWait(expected, exchange.reply()));
        }
        List<WokenClient> woken = StepComparison.woken(attempt.outcome());
        int surplus = exchange.woken().size() - woken.size();
        String kind = surplus == 0 ? "with a wrong reply" : surplus > 0 ? "too readily" : "too seldom";
        return ofBlocking("woken", kind, "wakes blocked clients " + kind, Evidence.ofWoken(woken, exchange.woken()));
    }

    private Mismatch ofBlocking(String field, String kind, String what, Evidence evidence) {
        Signature signature = new Signature(CheckKind.BLOCKING, field, step.name(), new DifferenceKind.Other(kind));
        return new Mismatch(signature, Severity.REPLY, step.name() + " " + what, index, evidence);
    }
}
