package dev.xcheck.check;

import static dev.xcheck.check.Snapshot.field;

import dev.xcheck.check.History.Done;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.Role;
import dev.xcheck.script.Route;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Syntax;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What a copy may lose by design. A copy made from a dump loses nothing that has not expired; one made by replaying
 * commands loses what commands cannot say, each loss under its own condition.
 */
final class Losses {
    private static final Reply NEVER = new Reply.Int(-1);
    /** Longer than any copy takes to make. */
    private static final long COPYING_MILLIS = 60_000;

    private final History history;
    private final Supplier<Stream<Trace.Reading>> dumps;
    private final Profile profile;
    private final boolean replayed;
    private final boolean rebuilt;
    private final boolean relaidOut;
    private final long endTime;

    /** Those of one key: what was done to another excuses nothing here. */
    Losses(Trace trace, History whole, Trace.Copy copy, Bytes key, Profile profile) {
        Set<Bytes> kin = whole.kin(key);
        this.history = whole.about(kin);
        this.profile = profile;
        this.endTime = trace.exchanges().stream()
                        .mapToLong(exchange -> exchange.clock().latest())
                        .max()
                        .orElse(0)
                + COPYING_MILLIS;
        this.replayed = copy.route() == Route.REPLICA || copy.route() == Route.AOF;
        this.rebuilt = copy.route() == Route.REWRITE && !endsWithPreamble(trace, history);
        this.dumps = () -> (replayed
                        ? trace.exchanges().stream().flatMap(exchange -> exchange.state().stream())
                        : copy.original().stream())
                .filter(reading -> reading.query().stream().anyMatch(kin::contains));
        // Loading packs entries into nodes under the limits then in force.
        this.relaidOut = rebuilt
                || (copy.route() == Route.AOF
                        && history.all("CONFIG SET").findAny().isPresent());
    }

    private static boolean endsWithPreamble(Trace trace, History history) {
        boolean on = !trace.script().settings().config().containsKey(Settings.RDB_PREAMBLE);
        for (Done setting : history.all("CONFIG SET").toList()) {
            List<Bytes> words = setting.command().words();
            for (int i = 2; i + 1 < words.size(); i += 2) {
                on = words.get(i).is(Settings.RDB_PREAMBLE) ? words.get(i + 1).is("yes") : on;
            }
        }
        return on;
    }

    /** The differences between two dumps of a stream that are no such loss. */
    List<Difference> beyond(Reply original, Reply copied) {
        if (replayed && mayTrimOtherwise()) {
            return List.of();
        }
        Reply passedOn = replayed ? Unsent.without(original, copied, history, profile) : original;
        return Difference.betweenDumps(passedOn, copied).stream()
                .filter(difference -> !isExpiry(difference, original))
                .filter(difference -> !(rebuilt && isRecount(difference, original, copied)))
                .filter(difference -> !((replayed || rebuilt) && isLoss(difference, passedOn)))
                .toList();
    }

    /** ACKED is passed on as a command, and what it removes depends on more than a copy is given. */
    private boolean mayTrimOtherwise() {
        boolean byLayout = relaidOut
                && history.commands().stream()
                        .anyMatch(done -> done.has("ACKED") && (done.is("XADD") || done.is("XTRIM")));
        boolean byFloor = profile.has(Quirk.ACKED_AFTER_DESTROY)
                && history.after("XGROUP DESTROY").has("ACKED");
        return byLayout || byFloor;
    }

    /** Where {@link #mayTrimOtherwise} can hold. */
    static List<String> untested(Profile profile, Set<Route> routes) {
        List<String> lines = new ArrayList<>();
        if (profile.has(Feature.DELETE_POLICIES) && routes.contains(Route.AOF)) {
            lines.add(
                    "aof, after both an ACKED trim and a change of node limits: what the trim removes depends on node layout");
        }
        if (profile.has(Quirk.ACKED_AFTER_DESTROY) && (routes.contains(Route.AOF) || routes.contains(Route.REPLICA))) {
            lines.add("replica and aof, where ACKED follows XGROUP DESTROY: for the known defect "
                    + Quirk.ACKED_AFTER_DESTROY.id());
        }
        return lines;
    }

    /** Original and copy each sweep expired idempotent IDs away in their own time. */
    private boolean isExpiry(Difference difference, Reply original) {
        return Snapshot.SWEPT.contains(difference.field())
                && field(original, "idmp-duration") instanceof Reply.Int seconds
                && history.remembered()
                        .anyMatch(id -> id.isBelow(new StreamId(Math.max(0, endTime - 1_000 * seconds.value()), 0)));
    }

    /** Commands can give an idempotent ID only to a live entry, and cannot set the running totals. */
    private boolean isRecount(Difference difference, Reply original, Reply copied) {
        return switch (difference.field()) {
            case "iids-duplicates" -> difference.actual().equals(new Reply.Int(0));
            case "iids-added" -> difference.actual().equals(field(copied, "iids-tracked"));
            case "pids-tracked", "iids-tracked" ->
                Manner.of(difference.expected(), difference.actual()).matches("too low|zero for positive")
                        && history.remembered().anyMatch(id -> !holds(field(original, "entries"), id.reply()));
            default -> false;
        };
    }

    private boolean isLoss(Difference difference, Reply original) {
        Reply holder = parent(difference.path()).in(original).orElseThrow();
        return switch (difference.field()) {
            case "seen-time" -> true;
            case "active-time" ->
                difference.expected().equals(NEVER) == difference.actual().equals(NEVER)
                        || (rebuilt && ReplyPath.field(holder, "pel-count").equals(Optional.of(new Reply.Int(0))));
            case "radix-tree-keys", "radix-tree-nodes" -> relaidOut;
            case "delivery-time" -> replayed && wasReadAgain(holder.items().get(0));
            case "delivery-count" ->
                isNegative(difference.expected())
                        || (replayed && wasReadAgain(holder.items().get(0)));
            // A dictated count that is above entries-added is capped as it is passed on.
            case "entries-read", "lag" ->
                dumps.get().anyMatch(Losses::hasOverread)
                        || (replayed
                                && Unsent.mayLackReads(holder, history, profile)
                                && dumps.get().noneMatch(Losses::hasWrapped));
            default -> false;
        };
    }

    private static ReplyPath parent(ReplyPath path) {
        return new ReplyPath(path.parts().subList(0, Math.max(0, path.parts().size() - 1)));
    }

    private static boolean isNegative(Reply number) {
        return number instanceof Reply.Int value && value.value() < 0;
    }

    /** A read of a consumer's history changes its records, and is not passed on. */
    private boolean wasReadAgain(Reply id) {
        return history.all("XREADGROUP").filter(Losses::readsHistory).anyMatch(read -> holds(read.reply(), id));
    }

    private static boolean readsHistory(Done read) {
        return Syntax.words(read.command().words(), Role.ID).stream().anyMatch(id -> !id.is(">"));
    }

    private static boolean holds(Reply reply, Reply wanted) {
        return reply.equals(wanted) || reply.items().stream().anyMatch(item -> holds(item, wanted));
    }

    /** Later entries can catch up with a count that was too high when it was passed on, so every dump is asked. */
    private static boolean hasOverread(Trace.Reading reading) {
        return Snapshot.of(reading).stream()
                .anyMatch(snapshot -> snapshot.groups().stream()
                        .anyMatch(group -> group.number("entries-read").orElse(Long.MIN_VALUE)
                                > snapshot.stream().number("entries-added").orElse(Long.MAX_VALUE)));
    }

    /** A negative count is refused where it is passed on, which is another defect than one that is never sent. */
    private static boolean hasWrapped(Trace.Reading reading) {
        return isNegative(field(reading.reply(), "entries-added"));
    }
}
