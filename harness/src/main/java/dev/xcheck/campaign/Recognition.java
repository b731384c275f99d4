package dev.xcheck.campaign;

import dev.xcheck.finding.Case;
import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Identity;
import dev.xcheck.finding.Needed;
import dev.xcheck.finding.Symptom;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The bugs that stored cases have shown on this server, and which of them are excused. It is learnt from replays, not
 * read from files, so a case that passes excuses nothing.
 */
final class Recognition {
    /** A server sends the same commands to both, so what goes wrong in one can in the other. */
    private static final Set<CheckKind> PASSED_ON = Set.of(CheckKind.AOF, CheckKind.REPLICA);

    private final Map<Identity, Known> byIdentity = new HashMap<>();
    private final List<Known> all = new ArrayList<>();
    private final List<Known> withNeeds = new ArrayList<>();
    private final Set<List<Object>> learnt = new HashSet<>();
    private final Set<String> replayedSources = new HashSet<>();

    /** A bug: the case that stands for it, and how that case failed here. */
    record Known(Case stored, Sighting shown, boolean excused) {
        /** Whether the sighting has the steps that this bug needs, and its check and field if its case names them. */
        boolean mayBe(Sighting sighting) {
            Symptom own = shown.mismatch().symptom();
            Symptom other = sighting.mismatch().symptom();
            boolean anyCheck = stored.check().isEmpty() && !sighting.isFault();
            boolean anyField = stored.header(Case.Header.FIELD).isEmpty() && !sighting.isFault();
            boolean sameCheck =
                    own.check() == other.check() || PASSED_ON.containsAll(List.of(own.check(), other.check()));
            boolean sameRule =
                    own.check() != CheckKind.INVARIANT || own.manner().equals(other.manner());
            return sighting.cause().isEmpty()
                    && (anyCheck || (sameCheck && sameRule))
                    && (anyField || own.field().equals(other.field()))
                    && needed().isMetBy(sighting.upToMismatch());
        }

        Needed needed() {
            return stored.needed();
        }
    }

    void seen(Case stored) {
        replayedSources.add(stored.source());
    }

    boolean isUnseen(Case stored) {
        return !replayedSources.contains(stored.source());
    }

    void learn(Known known) {
        byIdentity.merge(
                known.shown().identity(),
                known,
                (first, second) -> first.excused() || !second.excused() ? first : second);
        // One campaign may replay a case many times.
        if (!learnt.add(List.of(known.stored().source(), known.shown().identity()))) {
            return;
        }
        all.add(known);
        if (!known.needed().equals(Needed.NOTHING)) {
            withNeeds.add(known);
        }
    }

    boolean excuses(Identity identity) {
        return withIdentity(identity).filter(Known::excused).isPresent();
    }

    Optional<Known> withIdentity(Identity identity) {
        return Optional.ofNullable(byIdentity.get(identity));
    }

    /** The bugs that a sighting may be, by the steps that they need. In a minimum, every step is needed. */
    List<Known> suspects(Sighting sighting) {
        return withNeeds.stream().filter(known -> known.mayBe(sighting)).toList();
    }

    Optional<Known> excusedLikeness(Sighting sighting) {
        return all.stream()
                .filter(known -> known.excused() && sighting.resembles(known.shown()))
                .findFirst();
    }

    Optional<Known> find(Sighting minimal) {
        return withIdentity(minimal.identity())
                .or(() -> suspects(minimal).stream().findFirst());
    }
}
