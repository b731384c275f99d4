package dev.xcheck.tools.export;

import static java.util.stream.Collectors.joining;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.Case.Header;
import dev.xcheck.check.CheckKind;
import dev.xcheck.check.effects.EffectText;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.TransactionTracker;
import dev.xcheck.tools.export.Instruction.Verb;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** How an export shows a side effect: it listens on a connection of its own while the last step runs. */
record Listening(Case stored) {
    private static final String HEARD = "heard";

    /** Empty unless the case is about a side effect that no query shows. */
    static Optional<Listening> of(Case stored) {
        return stored.check()
                .filter(check -> check.isOfSideEffect()
                        && check != CheckKind.MEMORY
                        && stored.header(Header.QUERY).isEmpty())
                .map(check -> new Listening(stored));
    }

    /** A wrong state that is passed on is shown on a real replica. Any other case stays as it is. */
    static Case onReplica(Case stored) {
        Script script = stored.script();
        return stored.isOfCheck(CheckKind.PROPAGATION)
                        && stored.header(Header.QUERY).isPresent()
                ? stored.with(Header.CHECK, CheckKind.REPLICA.toString())
                        .withScript(
                                script.first(stored.step().orElse(script.steps().size() - 1) + 1)
                                        .withSettings(script.settings().withFinalChecks(Set.of(RoundTrip.REPLICA))))
                : stored;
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
        boolean ofCounter = Stream.of(Header.EXPECTED, Header.ACTUAL)
                .anyMatch(header -> text(header).equals(EffectText.RISE));
        Instruction listen = Instruction.of(
                Verb.LISTEN,
                ofCounter ? "changes" : stored.check().orElseThrow().toString());
        return stored.isOfCheck(CheckKind.INVALIDATION)
                ? listen.with(Stream.of(Header.EXPECTED, Header.ACTUAL)
                        .flatMap(header -> words(header).stream().skip(1))
                        .map(key -> new Bytes(prefix + key.chars()))
                        .toList())
                : listen;
    }

    Instruction hear() {
        return Instruction.of(Verb.HEAR, HEARD);
    }

    /** There are many right ways to pass a change on, so there only the recorded wrong one is ruled out. */
    Condition condition() {
        boolean open = stored.isOfCheck(CheckKind.PROPAGATION)
                && !Set.of(EffectText.NOTHING, EffectText.RISE).contains(text(Header.EXPECTED));
        return new Condition(
                HEARD,
                ReplyPath.WHOLE,
                open
                        ? new Condition.Reject(asHeard(Header.ACTUAL))
                        : new Condition.Expect(Optional.of(asHeard(Header.EXPECTED))));
    }

    /** The words with redis-cli's escapes and without its quotes, as the script has them. */
    private Reply asHeard(Header header) {
        return new Reply.Status(new Bytes(words(header).stream()
                .map(Quoting::quote)
                .map(word -> word.substring(1, word.length() - 1))
                .collect(joining(" "))));
    }

    private List<Bytes> words(Header header) {
        return Quoting.split(Bytes.of(text(header)));
    }

    private String text(Header header) {
        return stored.header(header)
                .orElseThrow(() -> new InexpressibleException(
                        "the case has no value to compare that is the same in every run", "use xcheck replay"));
    }
}
