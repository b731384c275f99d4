package dev.xcheck.check.model;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.DifferenceKind;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.InfoFields;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Severity;
import dev.xcheck.check.Signature;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.script.Predictions;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks the replies that a case spells out, where its author expects something other than the model. */
public final class WrittenReplyChecker {

    private WrittenReplyChecker() {}

    /** The first written reply that the server did not give. */
    public static Optional<Mismatch> check(Script script, Map<Integer, List<String>> replies, Trace trace) {
        // At the portable level a trace can have more steps than its script.
        for (int i = 0; i < Math.min(script.steps().size(), trace.exchanges().size()); i++) {
            List<String> written = replies.get(i);
            String actual = trace.exchanges()
                    .get(i)
                    .reply()
                    .map(reply -> flatten(reply.lines()))
                    .orElse("no reply");
            // Someone who pastes DEBUG RELOAD pastes its OK too; had it failed, there would be a fault.
            boolean isCommand = script.steps().get(i) instanceof Step.Command;
            if (isCommand
                    && written != null
                    && !flatten(written).equals(actual)
                    && !isTheModels(script, i, flatten(written))) {
                String command = script.steps().get(i).name();
                return Optional.of(new Mismatch(
                        new Signature(
                                CheckKind.REPLY, InfoFields.REPLY, command, DifferenceKind.Special.NOT_AS_WRITTEN),
                        Severity.REPLY,
                        command + " does not give the reply that the case expects",
                        i,
                        Evidence.of(Evidence.Printed.parse(flatten(written)), Evidence.Printed.parse(actual))));
            }
        }
        return Optional.empty();
    }

    /** A written reply that some release's model gives is only a record of that release, and is left to the model. */
    private static boolean isTheModels(Script script, int step, String written) {
        // The replies in a stored case may have been worked out as if its waits took no time.
        Script hurried = script.withSteps(script.steps().stream()
                .map(one -> one instanceof Step.Wait ? new Step.Wait(0) : one)
                .toList());
        return Stream.of(script, hurried)
                .distinct()
                .flatMap(played -> Profile.lines().stream()
                        .map(line -> Predictions.timelessReplies(
                                played, Profile.of(line).withoutDefects())))
                .anyMatch(replies ->
                        flatten(replies.getOrDefault(step, List.of())).equals(written));
    }

    private static String flatten(List<String> lines) {
        String text = String.join(" ", lines).strip().replaceAll("\\s+", " ");
        return Quoting.escape(Bytes.of(text).chars());
    }
}
