package dev.xcheck.triage;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.Case.Header;
import dev.xcheck.cases.Expectation;
import dev.xcheck.cases.Waiver;
import dev.xcheck.check.Signature;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.oracle.Failure;
import dev.xcheck.oracle.Oracle;
import dev.xcheck.oracle.ProbedServer;
import dev.xcheck.oracle.SwitchProbes;
import dev.xcheck.result.Finding.Status;
import dev.xcheck.script.Footprint;
import dev.xcheck.script.NumberSizes;
import dev.xcheck.script.RequiredSteps;
import dev.xcheck.script.Script;
import dev.xcheck.script.StepPattern;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/**
 * The only code that can call a failure known. It does so on three grounds, and learns none of them from a run:
 *
 * <ul>
 *   <li>The model predicts the failure exactly once it imitates a defect of this release, or one that is accepted.
 *   <li>The script has set off the trigger of such a defect, and fails with a signature that the defect's case declares.
 *   <li>The failure shrinks to the minimum of a known or accepted case, whose own replay has failed as it declares. At
 *       the portable level it is enough that it has that case's signature and holds its {@link Footprint}.
 * </ul>
 */
public final class KnownIssues {
    /** The case that names a failure, and the ways in which that case fails at one step. */
    public record Match(Case stored, Status status, List<Signature> signatures) {}

    /** A case, and how its replay failed here. */
    private record Confirmed(Case stored, Failure shown, Fingerprint fingerprint) {}

    /** A case at the portable level, and what a failure must hold for the case to name it. */
    private record Covering(Case stored, Footprint footprint) {}

    private final Expectation expectation;
    private final boolean portable;
    private final Map<String, Map<String, Covering>> coverings = new ConcurrentHashMap<>();
    private final Optional<ProbedServer> heldToItsRelease;
    private final Map<Fingerprint, List<Confirmed>> byFingerprint = new ConcurrentHashMap<>();
    private final Map<String, List<Confirmed>> byDedupKey = new ConcurrentHashMap<>();
    private final List<Case> withTriggers;

    /** The IDs of the baseline's cases that have failed as they declare. */
    private final Set<String> accepted = ConcurrentHashMap.newKeySet();

    /** The sources of the cases that have been replayed, whatever they showed. */
    private final Set<String> replayed = new HashSet<>();

    /** Fingerprints that need no shrinking to be told, and of which one failure has shrunk to a case's minimum. */
    private final Set<Fingerprint> settled = ConcurrentHashMap.newKeySet();

    public KnownIssues(Expectation expectation, Oracle oracle) {
        this.expectation = expectation;
        this.portable = !oracle.fidelity().isRedisDerived();
        this.heldToItsRelease = oracle.heldToItsRelease().filter(any -> !expectation.strict());
        this.withTriggers = expectation.cases().stream()
                .filter(stored -> stored.trigger().isPresent() && !portable)
                .toList();
        expectation.cases().stream()
                .filter(stored -> portable && stored.header(Header.FLAKY).isPresent())
                .forEach(this::takeAsDeclared);
    }

    private void takeAsDeclared(Case flaky) {
        if (expectation.baseline().contains(flaky)) {
            accepted.add(flaky.id());
        }
        Script script = flaky.step().map(step -> flaky.script().first(step + 1)).orElse(flaky.script());
        cover(flaky.id(), flaky, Footprint.NONE);
        flaky.signatures().stream()
                .limit(1)
                .forEach(signature -> cover(
                        signature.toString(),
                        flaky,
                        Footprint.of(script, signature.command().isPresent())));
    }

    private void cover(String dedupKey, Case stored, Footprint footprint) {
        coverings
                .computeIfAbsent(dedupKey, unseen -> new ConcurrentSkipListMap<>())
                .putIfAbsent(stored.source(), new Covering(stored, footprint));
    }

    private Stream<Case> byFootprint(Failure failure) {
        Collection<Covering> alike =
                coverings.getOrDefault(Fingerprint.dedupKey(failure), Map.of()).values();
        Footprint footprint = alike.isEmpty() ? Footprint.NONE : Fingerprint.footprint(failure);
        return alike.stream()
                .filter(known -> known.footprint().isWithin(footprint)
                        && known.stored().needed().stream().allMatch(steps -> steps.isMetBy(failure.upToMismatch())))
                .map(Covering::stored);
    }

    /** The line of the baseline that accepts the failure, if one does. */
    public Optional<Waiver> waiverOf(Failure failure) {
        return expectation.waivers().stream()
                .filter(waiver -> waiver.covers(failure.mismatch()))
                .findFirst();
    }

    /** Whether the failure is excused as it stands. */
    public boolean excuses(Failure failure) {
        return waiverOf(failure).isPresent()
                || matchUnshrunk(failure).isPresent()
                || matchMinimum(failure)
                        .filter(match -> !match.status().isUnexcused())
                        .isPresent();
    }

    public void noteReplayed(Case stored) {
        replayed.add(stored.source());
    }

    public boolean wasReplayed(Case stored) {
        return replayed.contains(stored.source());
    }

    /** Whether the failure's script has a minimum's steps, keywords and sizes of numbers, set-up aside. */
    private static boolean contains(Failure failure, Failure minimum) {
        List<StepPattern> needed = minimum.upToMismatch().steps().stream()
                .map(StepPattern::of)
                .filter(pattern -> !pattern.isSetUp())
                .toList();
        return (failure.signature().command().isEmpty()
                        || minimum.failingPattern().isWithin(failure.failingPattern()))
                && new RequiredSteps(List.of(needed)).isMetBy(failure.upToMismatch())
                && NumberSizes.of(failure.upToMismatch())
                        .classes()
                        .containsAll(NumberSizes.of(minimum.upToMismatch()).classes());
    }

    /** Whether a failure of the case's own script is the one that the case is about. */
    public boolean declares(Case stored, Failure shown) {
        return portable ? CaseMatcher.declaresPortably(stored, shown) : CaseMatcher.declares(stored, shown);
    }

    /** Records that a case's script has shown this, if that is what the case declares. Tells whether it is. */
    public synchronized boolean confirm(Case stored, Failure shown) {
        boolean isAccepted = expectation.baseline().contains(stored);
        if (!declares(stored, shown)) {
            return false;
        }
        if (isAccepted) {
            accepted.add(stored.id());
        }
        if (portable) {
            cover(Fingerprint.dedupKey(shown), stored, Fingerprint.footprint(shown));
        } else if (shown.cause().isEmpty() && stored.trigger().isEmpty()) {
            Confirmed confirmed = new Confirmed(stored, shown, Fingerprint.of(shown));
            add(byFingerprint, confirmed.fingerprint(), confirmed);
            add(byDedupKey, Fingerprint.dedupKey(shown), confirmed);
        }
        return true;
    }

    private static <K> void add(Map<K, List<Confirmed>> index, K key, Confirmed confirmed) {
        List<Confirmed> listed = index.computeIfAbsent(key, unseen -> new CopyOnWriteArrayList<>());
        if (listed.stream().noneMatch(other -> other.stored().equals(confirmed.stored()))) {
            listed.add(confirmed);
        }
    }

    /** What can be told of a failure without shrinking it. Only a match that excuses it is given. */
    Optional<Match> matchUnshrunk(Failure failure) {
        Stream<Case> bySettled = Fingerprint.evidentIn(failure).filter(settled::contains).stream()
                .flatMap(fingerprint -> candidates(fingerprint, failure))
                .map(Confirmed::stored);
        return best(Stream.of(naming(failure), bySettled, byFootprint(failure)).flatMap(cases -> cases))
                .filter(match -> !match.status().isUnexcused());
    }

    /** The cases that name a failure by its defect or its trigger, whether or not they excuse it. */
    Stream<Case> naming(Failure failure) {
        return Stream.concat(bySwitch(failure), byTrigger(failure));
    }

    /** The case that names a minimal failure, whether or not it excuses it. */
    public Optional<Match> matchMinimum(Failure minimum) {
        Fingerprint fingerprint = Fingerprint.of(minimum);
        Optional<Match> byMinimum = best(candidates(fingerprint, minimum)
                .filter(known -> !isExcused(known.stored()) || !isSimpler(minimum, known))
                .map(Confirmed::stored));
        if (byMinimum.filter(match -> !match.status().isUnexcused()).isPresent()) {
            settled.add(fingerprint);
            return byMinimum;
        }
        return best(Stream.concat(naming(minimum), byFootprint(minimum)))
                .or(() -> byMinimum)
                .or(() -> corruptionIn(minimum).map(stored -> new Match(stored, Status.NEW, List.of())));
    }

    /** The match of a failure that a case has shown in its own replay, and declares. */
    public Match matchOwn(Case stored, Failure shown) {
        return best(Stream.concat(Stream.of(stored), bySwitch(shown))).orElseThrow();
    }

    /** Whether a candidate of the shrinker has gained what an excused bug needs, which the failure did not have. */
    boolean isSlip(Failure failure, Failure candidate) {
        return (byTrigger(candidate).anyMatch(this::isExcused)
                        && byTrigger(failure).findAny().isEmpty())
                || (Fingerprint.evidentIn(candidate).isEmpty()
                        && excusedMinimaLike(candidate)
                                .anyMatch(known -> contains(candidate, known) && !contains(failure, known)));
    }

    boolean hasCaseLike(Failure failure) {
        return byDedupKey.containsKey(Fingerprint.dedupKey(failure));
    }

    /** How the excused cases with this failure's signature failed in their own replay. */
    private Stream<Failure> excusedMinimaLike(Failure failure) {
        return byDedupKey.getOrDefault(Fingerprint.dedupKey(failure), List.of()).stream()
                .filter(known -> isExcused(known.stored()))
                .map(Confirmed::shown);
    }

    /** The case of a defect that corrupts the server, if the failure came after its trigger. It excuses nothing. */
    Optional<Case> corruptionIn(Failure failure) {
        return withTriggers.stream()
                .filter(stored ->
                        stored.corruption().filter(failure.triggers()::contains).isPresent())
                .findFirst();
    }

    private Stream<Confirmed> candidates(Fingerprint fingerprint, Failure failure) {
        return byFingerprint.getOrDefault(fingerprint, List.of()).stream()
                .filter(known -> known.shown().onlyOnReference() == failure.onlyOnReference())
                .filter(known -> migratesAlike(known.stored().script(), failure.script()))
                .filter(known ->
                        known.stored().needed().stream().allMatch(steps -> steps.isMetBy(failure.upToMismatch())));
    }

    /** A bug that shows in fewer steps or with smaller numbers than it did has spread. */
    private static boolean isSimpler(Failure minimum, Confirmed known) {
        return minimum.mismatch().step() < known.shown().mismatch().step()
                || (known.fingerprint() instanceof Fingerprint.OfMinimum
                        && NumberSizes.of(minimum.upToMismatch())
                                .isBelow(NumberSizes.of(known.shown().upToMismatch())));
    }

    private Stream<Case> bySwitch(Failure failure) {
        return failure.cause().stream().flatMap(cause -> {
            String id = failure.id(cause.id());
            Stream<Case> ofQuirk = cause instanceof Quirk quirk && quirk.isDefect() && !failure.onlyOnReference()
                    ? Stream.of(SwitchProbes.asCase(quirk))
                    : Stream.empty();
            return Stream.concat(expectation.accepted(id).filter(stored -> accepted.contains(id)).stream(), ofQuirk);
        });
    }

    private Stream<Case> byTrigger(Failure failure) {
        return withTriggers.stream()
                .filter(stored -> failure.cause().isEmpty()
                        && failure.triggers().contains(stored.trigger().orElseThrow())
                        && stored.signatures().contains(failure.signature())
                        && migratesAlike(stored.script(), failure.script()));
    }

    /**
     * A case about one way of migrating says nothing of the other, whose signatures are the same, or of a lone server.
     */
    private static boolean migratesAlike(Script ofCase, Script other) {
        return !ofCase.needsCluster()
                || !Collections.disjoint(
                        ofCase.settings().finalChecks(), other.settings().finalChecks());
    }

    /** The first that excuses the failure, or else the first. */
    private Optional<Match> best(Stream<Case> names) {
        return names.map(
                        stored -> new Match(stored, isExcused(stored) ? Status.KNOWN : Status.NEW, stored.signatures()))
                .min(Comparator.comparing(match -> match.status().isUnexcused()));
    }

    private boolean isExcused(Case stored) {
        if (accepted.contains(stored.id())) {
            return true;
        }
        return !expectation.lock().passed().contains(stored.id())
                && heldToItsRelease
                        .filter(server ->
                                stored.known().contains(server.expected().release()))
                        .filter(server ->
                                stored.quirk().filter(server.probes()::rulesOut).isEmpty())
                        .isPresent();
    }
}
