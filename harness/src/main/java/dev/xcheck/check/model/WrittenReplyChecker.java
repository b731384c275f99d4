package dev.xcheck.check.model;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.DifferenceKind;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.InfoFields;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Severity;
import dev.xcheck.check.Signature;
import dev.xcheck.model.call.WokenClient;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Predictions;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks the replies that a case spells out, where its author expects something other than the model. */
public final class WrittenReplyChecker {
    private WrittenReplyChecker() {}

    /**
     * Each written reply that the server did not give.
     *
     * @param filed whether xcheck wrote the case for a finding, and so worked the replies out itself
     */
    public static List<Mismatch> check(Script script, Map<Integer, List<String>> replies, Trace trace, boolean filed) {
        List<Mismatch> found = new ArrayList<>();
        // At the portable level a trace can have more steps than its script.
        for (int i = 0; i < Math.min(script.steps().size(), trace.exchanges().size()); i++) {
            List<String> lines = replies.get(i);
            // Someone who pastes DEBUG RELOAD pastes its OK too; had it failed, there would be a fault.
            if (lines == null || !(script.steps().get(i) instanceof Step.Command command)) {
                continue;
            }
            Evidence.Printed written = new Evidence.Transcript(lines);
            Evidence.Printed actual = new Evidence.Transcript(
                    eventualReply(trace, i, command.client()).map(Reply::lines).orElse(List.of("no reply")));
            if (!written.text().equals(actual.text()) && !isTheModels(script, i, written, filed)) {
                found.add(new Mismatch(
                        new Signature(
                                CheckKind.REPLY,
                                InfoFields.REPLY,
                                command.name(),
                                DifferenceKind.Special.NOT_AS_WRITTEN),
                        Severity.REPLY,
                        command.name() + " does not give the reply that the case expects",
                        i,
                        Evidence.of(written, actual)));
            }
        }
        return found;
    }

    /** A read that blocks gets its reply in a later step. */
    private static Optional<Reply> eventualReply(Trace trace, int step, int client) {
        return trace.exchanges()
                .get(step)
                .reply()
                .or(() -> trace.exchanges().stream()
                        .skip(step + 1L)
                        .flatMap(later -> later.woken().stream())
                        .filter(woken -> woken.client() == client)
                        .map(WokenClient::reply)
                        .findFirst());
    }

    /** A written reply that some release's model gives is only a record of that release, and is left to the model. */
    private static boolean isTheModels(Script script, int step, Evidence.Printed written, boolean filed) {
        // The first cases of format 1 were filed with replies worked out as if their waits took no time.
        Script withoutWaits = script.withSteps(script.steps().stream()
                .map(one -> one instanceof Step.Wait ? new Step.Wait(0) : one)
                .toList());
        return (filed ? Stream.of(script, withoutWaits).distinct() : Stream.of(script))
                .flatMap(played -> Profile.lines().stream()
                        .map(line -> Predictions.timelessReplies(
                                played, Profile.of(line).withoutDefects())))
                .map(replies -> new Evidence.Transcript(replies.getOrDefault(step, List.of())))
                .anyMatch(predicted -> predicted.text().equals(written.text()));
    }
}
