package dev.xcheck.triage;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Severity;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.oracle.Failure;
import dev.xcheck.oracle.Oracle;
import dev.xcheck.script.Step;
import dev.xcheck.script.TransactionTracker;
import dev.xcheck.script.syntax.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Takes a transaction apart. No dump comes between its commands, so the bug of one shows there as a bug of the next.
 */
final class Unwrapping {
    private Unwrapping() {}

    /** What the commands of the failure's transaction get wrong on their own. None if it is about no such commands. */
    static List<Failure> failuresWithoutTransaction(Failure failure, Oracle oracle) {
        List<Step> steps = failure.upToMismatch().steps();
        boolean isAboutExec = failure.check() == CheckKind.REPLY
                && failure.signature().command().equals(Optional.of("EXEC"));
        if (!(steps.get(steps.size() - 1) instanceof Step.Command exec)
                || !exec.name().equals("EXEC")
                || isAboutExec
                || Fingerprint.evidentIn(failure).isPresent()) {
            return List.of();
        }
        TransactionTracker transactions = new TransactionTracker();
        List<Step> before = new ArrayList<>();
        List<Step> inside = new ArrayList<>();
        for (Step step : steps.subList(0, steps.size() - 1)) {
            transactions.follow(step);
            if (!transactions.isOpen(exec.client())) {
                before.addAll(inside);
                inside.clear();
            }
            (transactions.isOpen(exec.client())
                                    && step instanceof Step.Command command
                                    && command.client() == exec.client()
                            ? inside
                            : before)
                    .add(step);
        }
        List<Step> alone = inside.stream()
                .filter(step -> !step.name().matches("MULTI|WATCH"))
                .<Step>map(step -> withoutBlock((Step.Command) step))
                .toList();
        return oracle
                .workers()
                .run(failure.script()
                        .withSteps(
                                Stream.concat(before.stream(), alone.stream()).toList()))
                .stream()
                .flatMap(trace -> oracle.check(trace, failure.profile()).failures().stream())
                .filter(other -> other.mismatch().step() >= before.size()
                        && !other.signature().isOfShape()
                        && other.mismatch()
                                .severity()
                                .isAtLeast(
                                        failure.mismatch().severity().isAtLeast(Severity.DATA)
                                                ? Severity.REPLY
                                                : Severity.COUNTER))
                .toList();
    }

    /** Inside a transaction, BLOCK has no effect. */
    private static Step.Command withoutBlock(Step.Command command) {
        List<Bytes> words = new ArrayList<>(command.words());
        for (int i = words.size() - 2; i > 0 && command.mayBlock(); i--) {
            if (command.roles().get(i) == Role.OPTION && words.get(i).is("BLOCK")) {
                words.subList(i, i + 2).clear();
            }
        }
        return command.withWords(words);
    }
}
