package dev.xcheck.check.portable;

import dev.xcheck.check.Difference;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.LocatedDifference;
import dev.xcheck.check.Mismatch;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.Trace;
import java.util.Optional;
import java.util.function.Function;

/**
 * The script on a model that adopts nothing, which is what Redis does with it. Whatever is reported must differ from
 * this too, and shows this as the expected value, or a repro would not tell the server from Redis.
 */
final class PlainHistory {
    private final ModelRunner runner;
    private final PortableComparison comparison;
    private Outcome outcome = Outcome.NONE;

    PlainHistory(ModelRunner runner, PortableComparison comparison) {
        this.runner = runner;
        this.comparison = comparison;
    }

    void follow(Function<ModelRunner, Outcome> step) {
        outcome = step.apply(runner);
    }

    /** That of the last step. */
    Outcome outcome() {
        return outcome;
    }

    /** The mismatch with Redis's value as the expected one. Empty if the server gave that very value. */
    Optional<Mismatch> against(Mismatch mismatch, LocatedDifference located, Trace.Exchange exchange) {
        Difference difference = located.difference();
        Optional<Reply> whole = located.query().isEmpty()
                ? outcome.reply()
                : Optional.of(runner.read(located.query(), exchange.clock().latest()));
        Reply value = whole.flatMap(difference.path()::in).orElse(Difference.ABSENT);
        if (comparison.gives(difference, value)) {
            return Optional.empty();
        } else if (comparison.gives(
                new Difference(difference.path(), difference.field(), value, difference.expected()), value)) {
            return Optional.of(mismatch);
        }
        Evidence seen = mismatch.evidence();
        String why = "the server had gone wrong before; from its own state, "
                + seen.expected().text() + " would follow";
        return Optional.of(new Mismatch(
                mismatch.signature(),
                mismatch.severity(),
                mismatch.title(),
                mismatch.step(),
                new Evidence(seen.query(), seen.path(), Evidence.Printed.of(value), seen.actual(), why)));
    }
}
