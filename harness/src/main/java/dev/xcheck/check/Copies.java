package dev.xcheck.check;

import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Mismatch;
import dev.xcheck.finding.Shape;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Route;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Step;
import dev.xcheck.script.Syntax;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The reload, restore, replica, aof and rewrite checks: a copy equals its original, but for {@link Losses}. */
final class Copies {
    private static final Optional<Reply> COPIED = Optional.of(new Reply.Int(1));

    private Copies() {}

    static List<Mismatch> judge(Trace trace, Profile profile) {
        return Stream.concat(trace.copies().stream(), byCommand(trace).stream())
                .flatMap(copy -> compare(trace, copy, profile).stream())
                .toList();
    }

    /** What each COPY made, where the dumps after it show both keys. */
    private static List<Trace.Copy> byCommand(Trace trace) {
        List<Trace.Copy> copies = new ArrayList<>();
        for (int i = 0; i < trace.exchanges().size(); i++) {
            Trace.Exchange exchange = trace.exchanges().get(i);
            // With other clients about, the copy may have been read from before it was dumped.
            if (trace.script().steps().get(i) instanceof Step.Command command
                    && command.name().equals("COPY")
                    && exchange.reply().equals(COPIED)
                    && trace.exchanges().subList(0, i).stream()
                            .allMatch(earlier -> earlier.reply().isPresent())) {
                List<Bytes> keys = Syntax.keys(command);
                copies.add(
                        new Trace.Copy(Route.RESTORE, i, dumpOf(keys.get(0), exchange), dumpOf(keys.get(1), exchange)));
            }
        }
        return copies;
    }

    private static List<Trace.Reading> dumpOf(Bytes key, Trace.Exchange exchange) {
        return exchange.state().stream()
                .filter(reading ->
                        Snapshot.isWhole(reading) && reading.query().get(2).equals(key))
                .toList();
    }

    /** The worst difference of each key, so that a known defect in one hides nothing in another. */
    private static List<Mismatch> compare(Trace trace, Trace.Copy copy, Profile profile) {
        if (replies(copy.original()).equals(replies(copy.copied()))) {
            return List.of();
        }
        History history = History.of(trace);
        List<Mismatch> mismatches = new ArrayList<>();
        for (int i = 0; i < Math.min(copy.original().size(), copy.copied().size()); i++) {
            Trace.Reading copied = copy.copied().get(i);
            Losses losses = new Losses(trace, history, copy, copied.query().get(2), profile);
            Fields.worst(losses.beyond(copy.original().get(i).reply(), copied.reply()).stream()
                            .map(difference -> new Observed("XINFO STREAM", copied.query(), difference))
                            .toList())
                    .ifPresent(worst -> mismatches.add(describe(trace, copy, worst)));
        }
        mismatches.sort(Comparator.comparing(Mismatch::severity));
        return mismatches;
    }

    private static List<Reply> replies(List<Trace.Reading> readings) {
        return readings.stream().map(Trace.Reading::reply).toList();
    }

    private static Mismatch describe(Trace trace, Trace.Copy copy, Observed worst) {
        String command = Settings.ENDINGS.contains(copy.route())
                ? ""
                : Shape.of(trace.script().steps().get(copy.step())).command();
        String where = switch (copy.route()) {
            case RELOAD -> "after a reload";
            case RESTORE -> command.equals("COPY") ? "in a copy" : "after DUMP and RESTORE";
            case REPLICA -> "on a replica";
            case AOF -> "after the AOF is replayed";
            case REWRITE -> "after the AOF is rewritten and loaded";
        };
        String subject = worst.field().equals(Fields.REPLY) ? "stream" : worst.field();
        return new Mismatch(
                Diagnosis.symptom(CheckKind.of(copy.route()), command, worst.difference()),
                Fields.severity(worst.field()),
                "Different " + subject + " " + where,
                copy.step(),
                worst.difference().asEvidence(worst.query(), "the original has the expected value"));
    }
}
