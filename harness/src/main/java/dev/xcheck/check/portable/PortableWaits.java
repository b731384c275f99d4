package dev.xcheck.check.portable;

import static java.util.stream.Collectors.toSet;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.DataEffect;
import dev.xcheck.check.DifferenceKind;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.InfoFields;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Severity;
import dev.xcheck.check.Signature;
import dev.xcheck.model.Model;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.call.WokenClient;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Compares who is blocked and who is woken through one script, and has the model follow the server where it can. */
final class PortableWaits {
    private static final String WAKES_NEEDLESSLY = "wakes a reader that should go on waiting";

    private final PortableComparison comparison;

    /** Readers that the server has left blocked, and the model has not. */
    private final Set<Integer> overdue = new HashSet<>();

    PortableWaits(PortableComparison comparison) {
        this.comparison = comparison;
    }

    boolean isOverdue(int client) {
        return overdue.contains(client);
    }

    boolean wakesOverdue(Trace.Exchange exchange) {
        return exchange.woken().stream().anyMatch(woken -> isOverdue(woken.client()));
    }

    boolean agree(Outcome expected, Trace.Exchange actual) {
        return expected.reply().isPresent() == actual.reply().isPresent()
                && expected.woken().size() == actual.woken().size()
                && expected.woken().stream()
                        .allMatch(one -> replyTo(one.client(), actual.woken())
                                .filter(reply -> comparison.agree("XREAD", one.reply(), reply))
                                .isPresent());
    }

    /** How they differ. {@code blocked} are the clients that were blocked before the step. */
    List<Mismatch> describe(
            int index,
            Step step,
            Set<Integer> blocked,
            Outcome expected,
            Trace.Exchange actual,
            Optional<DataEffect> inState) {
        Set<Integer> due = served(expected.woken());
        Set<Integer> got = served(actual.woken());
        if (due.containsAll(got) || got.containsAll(due) || !blocked.containsAll(got)) {
            return List.of(describeInTurn(index, step, blocked, expected, actual, inState));
        }
        // A server may pick a reader at random. What it does to the others must be reported whichever that is.
        Evidence evidence = Evidence.ofWoken(expected.woken(), actual.woken());
        Signature signature = new Signature(
                CheckKind.BLOCKING, InfoFields.ORDER, Optional.empty(), new DifferenceKind.Other("other"));
        Mismatch order = new Mismatch(
                signature,
                Severity.REPLY,
                "Blocked readers are not served in the order in which they blocked",
                index,
                evidence);
        return actual.woken().size() > expected.woken().size() && got.size() == due.size()
                ? List.of(order, mismatch(index, step, Optional.empty(), WAKES_NEEDLESSLY, evidence))
                : List.of(order);
    }

    private static Set<Integer> served(List<WokenClient> woken) {
        return woken.stream()
                .filter(one -> hasEntries(one.reply()))
                .map(WokenClient::client)
                .collect(toSet());
    }

    private Mismatch describeInTurn(
            int index,
            Step step,
            Set<Integer> blocked,
            Outcome expected,
            Trace.Exchange actual,
            Optional<DataEffect> inState) {
        if (expected.reply().isPresent() != actual.reply().isPresent()) {
            Optional<DataEffect> effect = expected.reply()
                    .filter(PortableWaits::hasEntries)
                    .map(any -> inState.isEmpty() && step.name().equals("XREADGROUP")
                            ? DataEffect.DELIVERS_TO_NOBODY
                            : DataEffect.BLOCKS)
                    .or(() -> actual.reply().filter(PortableWaits::hasEntries).map(any -> DataEffect.RETURNS_EXTRA));
            String otherwise = expected.reply().isPresent()
                    ? "blocks where it should answer"
                    : actual.reply().get() instanceof Reply.Failure
                            ? "refuses a valid command that should block"
                            : "answers where it should block";
            return mismatch(index, step, effect, otherwise, Evidence.ofWait(expected.reply(), actual.reply()));
        }
        Evidence evidence = Evidence.ofWoken(expected.woken(), actual.woken());
        List<WokenClient> unserved = expected.woken().stream()
                .filter(one -> replyTo(one.client(), actual.woken()).isEmpty())
                .toList();
        List<WokenClient> surplus = actual.woken().stream()
                .filter(one -> replyTo(one.client(), expected.woken()).isEmpty())
                .toList();
        if (surplus.stream().anyMatch(one -> !blocked.contains(one.client()))) {
            return mismatch(index, step, Optional.of(DataEffect.SECOND_REPLY), "", evidence);
        } else if (!unserved.isEmpty()) {
            return mismatch(
                    index,
                    step,
                    Optional.of(DataEffect.LEAVES_WAITING)
                            .filter(any -> unserved.stream().anyMatch(one -> hasEntries(one.reply()))),
                    "leaves a blocked reader waiting that should get an error",
                    evidence);
        }
        boolean sameEntries = actual.woken().stream()
                .allMatch(one -> DataEffects.entries(one.reply())
                        .equals(replyTo(one.client(), expected.woken())
                                .map(DataEffects::entries)
                                .orElse(List.of())));
        return mismatch(
                index,
                step,
                Optional.of(DataEffect.MISDELIVERS).filter(any -> !sameEntries),
                surplus.isEmpty() ? "gives a blocked reader a wrong reply" : WAKES_NEEDLESSLY,
                evidence);
    }

    /** Ends the waits that the server has ended, and notes those that it has not. */
    void adopt(Step step, Model model, Outcome expected, Trace.Exchange actual) {
        expected.woken().forEach(one -> overdue.add(one.client()));
        if (step instanceof Step.Command command) {
            if (actual.reply().isPresent()) {
                model.timer().timeOut(command.client());
            } else if (expected.reply().isPresent()) {
                overdue.add(command.client());
            }
        }
        for (WokenClient woken : actual.woken()) {
            overdue.remove(woken.client());
            if (replyTo(woken.client(), expected.woken()).isEmpty()) {
                model.timer().timeOut(woken.client());
            }
        }
    }

    private static Mismatch mismatch(
            int index, Step step, Optional<DataEffect> effect, String otherwise, Evidence evidence) {
        String what = effect.map(DataEffect::words).orElse(otherwise);
        Signature signature = new Signature(CheckKind.BLOCKING, "waits", step.name(), new DifferenceKind.Other(what));
        return new Mismatch(
                signature,
                effect.isPresent() ? Severity.DATA : Severity.REPLY,
                step.name() + " " + what,
                index,
                evidence);
    }

    private static Optional<Reply> replyTo(int client, List<WokenClient> woken) {
        return woken.stream()
                .filter(one -> one.client() == client)
                .map(WokenClient::reply)
                .findFirst();
    }

    private static boolean hasEntries(Reply reply) {
        return !DataEffects.entries(reply).isEmpty();
    }
}
