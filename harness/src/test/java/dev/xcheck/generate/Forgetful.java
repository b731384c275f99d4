package dev.xcheck.generate;

import static java.util.stream.Collectors.toSet;

import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.state.GroupView;
import dev.xcheck.model.state.KeyspaceView;
import dev.xcheck.model.state.RemovalDecision;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.model.state.StreamView;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepText;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Planted defects that no dump shows. The server keeps an index of pending records and a cache of the lowest position,
 * for ACKED to consult, and one kind of step forgets to keep one of them up.
 */
public final class Forgetful {
    private static final Set<RemovalDecision> OF_ACKED =
            EnumSet.of(RemovalDecision.UNREACHED, RemovalDecision.PENDING, RemovalDecision.ACKNOWLEDGED);

    public enum Duty {
        LINK,
        UNLINK,
        REFRESH
    }

    /** Steps that have all these words neglect the duty. */
    public record Slip(Duty duty, List<Bytes> words) {
        Slip(Duty duty, String... words) {
            this(duty, Bytes.list(List.of(words)));
        }

        @Override
        public String toString() {
            return words + " forgets to " + duty;
        }
    }

    public static final List<Slip> SLIPS = List.of(
            new Slip(Duty.LINK, "XREADGROUP"),
            new Slip(Duty.LINK, "XCLAIM", "FORCE"),
            new Slip(Duty.LINK, "COPY"),
            new Slip(Duty.LINK, "!restore"),
            new Slip(Duty.UNLINK, "XACK"),
            new Slip(Duty.UNLINK, "XACKDEL"),
            new Slip(Duty.UNLINK, "XCLAIM"),
            new Slip(Duty.UNLINK, "XAUTOCLAIM"),
            new Slip(Duty.UNLINK, "XDELEX"),
            new Slip(Duty.UNLINK, "XTRIM"),
            new Slip(Duty.UNLINK, "DELCONSUMER"),
            new Slip(Duty.UNLINK, "DESTROY"),
            new Slip(Duty.REFRESH, "CREATE"),
            new Slip(Duty.REFRESH, "SETID"),
            new Slip(Duty.REFRESH, "DESTROY"),
            new Slip(Duty.REFRESH, "XREADGROUP"),
            new Slip(Duty.REFRESH, "XREADGROUP", "NOACK"),
            new Slip(Duty.REFRESH, "XCLAIM", "LASTID"));

    private record Link(Bytes group, StreamId id) {}

    /** What one slip has made of the index and the cache of one stream. */
    private static final class Belief {
        final Set<Link> missing = new HashSet<>();
        final Set<Link> stale = new HashSet<>();
        StreamId lowest;
    }

    /** A stream as the last step left it. */
    private static final class Shadow {
        Set<Link> links = Set.of();
        Map<Bytes, StreamId> positions = Map.of();
        final Map<Slip, Belief> beliefs = new HashMap<>();
    }

    private final List<Slip> slips;
    private final IdentityHashMap<StreamView, Shadow> shadows = new IdentityHashMap<>();
    private final Map<Slip, Integer> shownAt = new HashMap<>();
    private int step;
    private boolean inTransaction;

    private Forgetful(List<Slip> slips) {
        this.slips = slips;
    }

    /** For each of the slips that the script shows, the first step at which ACKED decides otherwise. */
    public static Map<Slip, Integer> shown(List<Slip> slips, Script script, Profile profile) {
        Forgetful server = new Forgetful(slips);
        ModelRunner runner = new ModelRunner(script, profile, server::consult);
        for (Step step : script.steps()) {
            // What a transaction did is known only afterwards, so nothing is consulted within one.
            server.inTransaction =
                    step instanceof Step.Command command && runner.model().inTransaction(command.client());
            runner.play(step, () -> 1_750_000_000_000L);
            server.follow(step, runner.model().keyspace());
            server.step++;
        }
        return server.shownAt;
    }

    private void consult(StreamView stream, StreamId id, RemovalDecision decision) {
        Shadow shadow = shadows.get(stream);
        if (shadow == null || inTransaction || !OF_ACKED.contains(decision)) {
            return;
        }
        shadow.beliefs.forEach((slip, belief) -> {
            if (belief.lowest == null) {
                belief.lowest = stream.lowestPosition();
            }
            boolean referenced = id.isAbove(belief.lowest)
                    || belief.stale.stream().anyMatch(link -> link.id().equals(id))
                    || stream.groups().values().stream()
                            .anyMatch(group -> group.pending().containsKey(id)
                                    && !belief.missing.contains(new Link(group.name(), id)));
            if (referenced == (decision == RemovalDecision.ACKNOWLEDGED)) {
                shownAt.putIfAbsent(slip, step);
            }
        });
    }

    private void follow(Step done, KeyspaceView keyspace) {
        for (Bytes key : keyspace.values().keySet()) {
            keyspace.stream(key).ifPresent(stream -> follow(done, stream));
        }
    }

    private void follow(Step done, StreamView stream) {
        Shadow shadow = shadows.computeIfAbsent(stream, unseen -> new Shadow());
        Set<Link> links = new HashSet<>();
        Map<Bytes, StreamId> positions = new HashMap<>();
        for (GroupView group : stream.groups().values()) {
            group.pending().keySet().forEach(id -> links.add(new Link(group.name(), id)));
            positions.put(group.name(), group.position());
        }
        boolean moved = !positions.equals(shadow.positions);
        if (done instanceof Step.Reload || done instanceof Step.Restart) {
            shadow.beliefs.clear();
        } else if (links.equals(shadow.links) && !moved) {
            return;
        }
        List<Bytes> words =
                done instanceof Step.Command command ? command.words() : Quoting.split(Bytes.of(StepText.format(done)));
        for (Slip slip : slips) {
            Belief belief = shadow.beliefs.computeIfAbsent(slip, unseen -> new Belief());
            Duty neglected = words.containsAll(slip.words()) ? slip.duty() : null;
            belief.missing.retainAll(links);
            if (neglected == Duty.LINK) {
                belief.missing.addAll(without(links, shadow.links));
            } else if (neglected == Duty.UNLINK) {
                belief.stale.addAll(without(shadow.links, links));
            }
            if (neglected != Duty.REFRESH && moved) {
                belief.lowest = null;
            }
        }
        shadow.links = links;
        shadow.positions = positions;
    }

    private static Set<Link> without(Set<Link> all, Set<Link> some) {
        return all.stream().filter(link -> !some.contains(link)).collect(toSet());
    }
}
