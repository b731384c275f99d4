package dev.xcheck.tools.export;

import static java.util.stream.Collectors.joining;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.effects.EffectText;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.Step;
import dev.xcheck.script.TransactionTracker;
import dev.xcheck.tools.export.Instruction.Verb;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** How an export shows a side effect: it listens on a connection of its own while the last step runs. */
record Listening(Repro repro) {
    private static final String HEARD = "heard";

    /** Empty unless the bug is in a side effect that no query shows. */
    static Optional<Listening> of(Repro repro) {
        return Optional.of(new Listening(repro)).filter(any -> repro.kind() == SymptomKind.SIDE_EFFECT);
    }

    /** The index of the last step, or of the MULTI that it ends. */
    static int start(List<Step> steps) {
        TransactionTracker transactions = new TransactionTracker();
        int start = 0;
        for (int index = 0; index < steps.size(); index++) {
            start = transactions.anyOpen() ? start : index;
            transactions.follow(steps.get(index));
        }
        return start;
    }

    Instruction listen(String prefix) {
        Symptom symptom = repro.symptom();
        List<String> values = List.of(text(symptom.expected()), text(symptom.actual()));
        Instruction listen = Instruction.of(
                Verb.LISTEN,
                values.contains(EffectText.RISE)
                        ? "changes"
                        : symptom.check().orElseThrow().toString());
        return symptom.isOf(CheckKind.INVALIDATION)
                ? listen.with(values.stream()
                        .flatMap(
                                value -> Quoting.split(Bytes.of(value)).stream().skip(1))
                        .map(key -> new Bytes(prefix + key.chars()))
                        .toList())
                : listen;
    }

    Instruction hear() {
        return Instruction.of(Verb.HEAR, HEARD);
    }

    /** There are many right ways to pass a change on, so there only the recorded wrong one is ruled out. */
    Condition condition() {
        String expected = text(repro.symptom().expected());
        boolean open = repro.symptom().isOf(CheckKind.PROPAGATION)
                && !Set.of(EffectText.NOTHING, EffectText.RISE).contains(expected);
        return new Condition(
                HEARD,
                ReplyPath.WHOLE,
                open
                        ? new Condition.Reject(asHeard(text(repro.repeatableActual())))
                        : new Condition.Expect(Optional.of(asHeard(expected))));
    }

    /** The words with redis-cli's escapes and without its quotes, as the script has them. */
    private static Reply asHeard(String value) {
        return new Reply.Status(new Bytes(Quoting.split(Bytes.of(value)).stream()
                .map(Quoting::quote)
                .map(word -> word.substring(1, word.length() - 1))
                .collect(joining(" "))));
    }

    private static String text(Optional<Evidence.Printed> value) {
        return value.orElseThrow(Conditions::nothingToCompare).text();
    }
}
