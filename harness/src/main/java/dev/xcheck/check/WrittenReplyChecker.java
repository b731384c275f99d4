package dev.xcheck.check;

import dev.xcheck.finding.Case;
import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Mismatch;
import dev.xcheck.finding.Mismatch.Evidence;
import dev.xcheck.finding.Severity;
import dev.xcheck.finding.Signature;
import dev.xcheck.finding.StepPattern;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Predictions;
import dev.xcheck.script.Quoting;
import dev.xcheck.script.ReplyText;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.List;
import java.util.Optional;

/** Holds a server to the replies that a case spells out, where its author expects something other than the model. */
public final class WrittenReplyChecker {
    public static final String MANNER = "not as written";

    private WrittenReplyChecker() {}

    /** The first written reply that the server did not give. */
    public static Optional<Mismatch> check(Case stored, Trace trace) {
        for (int i = 0; i < trace.exchanges().size(); i++) {
            List<String> written = stored.replies().get(i);
            String actual = trace.exchanges()
                    .get(i)
                    .reply()
                    .map(reply -> flatten(ReplyText.lines(reply)))
                    .orElse("no reply");
            // Someone who pastes DEBUG RELOAD pastes its OK too; had it failed, there would be a fault.
            boolean isCommand = stored.script().steps().get(i) instanceof Step.Command;
            if (isCommand
                    && written != null
                    && !flatten(written).equals(actual)
                    && !isTheModels(stored, i, flatten(written))) {
                String command = StepPattern.of(stored.script().steps().get(i)).command();
                return Optional.of(new Mismatch(
                        new Signature(CheckKind.REPLY, InfoFields.REPLY, command, MANNER),
                        Severity.REPLY,
                        command + " does not give the reply that the case expects",
                        i,
                        Evidence.of(flatten(written), actual)));
            }
        }
        return Optional.empty();
    }

    /** Such a reply only records what one release does; the model knows what this one should. */
    private static boolean isTheModels(Case stored, int step, String written) {
        return Profile.lines().stream()
                .map(line -> Predictions.of(stored.script(), Profile.of(line).withoutDefects()))
                .anyMatch(replies ->
                        flatten(replies.getOrDefault(step, List.of())).equals(written));
    }

    private static String flatten(List<String> lines) {
        String text = String.join(" ", lines).strip().replaceAll("\\s+", " ");
        return Quoting.escape(Bytes.of(text).chars());
    }
}
