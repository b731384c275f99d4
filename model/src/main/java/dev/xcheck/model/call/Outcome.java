package dev.xcheck.model.call;

import static java.util.stream.Collectors.toSet;

import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.UnconfirmedRule;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The result of one command.
 *
 * @param reply empty if the client is now blocked
 * @param woken the other clients that got a reply, in order of serving
 * @param propagated the commands that a primary sends to its replicas and its append-only file
 * @param signals its keyspace notifications and invalidations, in order
 * @param marks the rules that were met on the way
 * @param assumed the unconfirmed rules that the outcome rests on
 */
public record Outcome(
        Optional<Reply> reply,
        List<WokenClient> woken,
        List<List<Bytes>> propagated,
        List<Signal> signals,
        Set<Mark> marks,
        Set<UnconfirmedRule> assumed) {
    public static final Outcome NONE =
            new Outcome(Optional.empty(), List.of(), List.of(), List.of(), Set.of(), Set.of());

    /** A reply with no other effect. */
    public static Outcome of(Reply reply) {
        return new Outcome(Optional.of(reply), List.of(), List.of(), List.of(), Set.of(), Set.of());
    }

    /** For work that no client of a script asked for. */
    public Outcome withoutReply() {
        return new Outcome(Optional.empty(), woken, propagated, signals, marks, assumed);
    }

    /** This outcome followed by another. At most one of them has a reply. */
    public Outcome then(Outcome next) {
        if (isNothing() || next.isNothing()) {
            return isNothing() ? next : this;
        }
        Set<Mark> met = EnumSet.noneOf(Mark.class);
        met.addAll(marks);
        met.addAll(next.marks);
        return new Outcome(
                reply.or(next::reply),
                Stream.concat(woken.stream(), next.woken.stream()).toList(),
                Stream.concat(propagated.stream(), next.propagated.stream()).toList(),
                Stream.concat(signals.stream(), next.signals.stream()).toList(),
                met,
                Stream.concat(assumed.stream(), next.assumed.stream()).collect(toSet()));
    }

    private boolean isNothing() {
        return reply.isEmpty()
                && woken.isEmpty()
                && propagated.isEmpty()
                && signals.isEmpty()
                && marks.isEmpty()
                && assumed.isEmpty();
    }
}
