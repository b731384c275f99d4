package dev.xcheck.campaign;

import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Finding.Origin;
import dev.xcheck.finding.Finding.Provenance;
import dev.xcheck.finding.Finding.Status;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * Decides which sightings are worth shrinking, and sees them through to findings. Sightings of one lead are taken in
 * the order of their scripts, so the outcome does not depend on the workers.
 */
final class Leads {
    /** A crash costs a restart in every run that shows it, and a copy not much less. */
    private static final int COSTLY_SAMPLES = 3;

    private static final int FIRST_SAMPLES = 6;
    private static final int FIRST_LIKENESS_SAMPLED = 16;

    /** Once following has had this much of a run, a lead that has failed it is left alone: rarer bugs need scripts. */
    private static final double FOLLOWING_SHARE = 0.25;

    /** Showing a fault costs a restart, so fuzzing that has already failed shrinks one for only so long at a time. */
    private static final double SECONDS_A_TURN = 4;

    /** How much effort goes into sightings of a lead that has been seen before. */
    enum Effort {
        /** Shrink each until one is new: an excused bug never hides another. */
        UNTIL_NEW,
        /** Shrink each, to learn every identity. */
        EVERY_ONE,
        /** Shrink ever fewer, for the simplest script and for other bugs behind the lead. Follow up new leads. */
        SAMPLE
    }

    private record Pending(Sighting sighting, Provenance provenance) {}

    private static final class Lead {
        private int seen;
        private int shrunk;
        private boolean provedNew;
        private boolean postponed;
        private final List<Sighting> minima = new ArrayList<>();
    }

    private final Bench bench;
    private final Sieve sieve;
    private final Ledger ledger;
    private final Steering steering;
    private final Effort effort;
    private final BooleanSupplier outOfTime;
    private final Map<String, Lead> leads = new HashMap<>();

    /** Faults that are half shrunk. */
    private final Queue<Pending> postponed = new ConcurrentLinkedQueue<>();

    private boolean finishing;

    /** The seconds of the run that have not gone into following, and the time at which that last ended. */
    private double otherSeconds;

    private double followedUntil;

    Leads(Bench bench, Ledger ledger, Steering steering, Effort effort, BooleanSupplier outOfTime) {
        this.outOfTime = outOfTime;
        this.bench = bench;
        this.sieve = new Sieve(bench, ledger);
        this.ledger = ledger;
        this.steering = steering;
        this.effort = effort;
    }

    void follow(Origin origin, List<Checked> scripts) {
        List<Pending> pending = new ArrayList<>();
        for (Checked checked : scripts) {
            for (Sighting sighting : checked.sightings()) {
                pending.add(new Pending(sighting, ledger.provenance(origin, checked.index(), sighting)));
            }
        }
        followToTheEnd(pending);
    }

    /** Gives postponed faults another turn, unless following has had its share of the run. */
    void resume() {
        if (!hasHadItsShare()) {
            followPostponed();
        }
    }

    /** Shrinks postponed faults for as long as that takes. */
    void finish() {
        finishing = true;
        followPostponed();
    }

    private void followPostponed() {
        List<Pending> due = postponed.stream()
                .filter(one -> !steering.isBanned(one.sighting().script()))
                .toList();
        postponed.clear();
        leads.values().forEach(lead -> lead.postponed = false);
        followToTheEnd(due);
    }

    private void followToTheEnd(List<Pending> first) {
        otherSeconds += ledger.seconds() - followedUntil;
        List<Pending> pending = first;
        while (!pending.isEmpty()) {
            pending = followAll(pending);
        }
        followedUntil = ledger.seconds();
    }

    /** Gives the new leads that turned up on the way. */
    private List<Pending> followAll(List<Pending> pending) {
        Map<Lead, List<Pending>> byLead = new LinkedHashMap<>();
        for (Pending one : pending) {
            Lead lead = leads.computeIfAbsent(one.sighting().lead(), unseen -> new Lead());
            byLead.computeIfAbsent(lead, unseen -> new ArrayList<>()).add(one);
        }
        return bench
                .workers()
                .map(List.copyOf(byLead.entrySet()), entry -> followLead(entry.getKey(), entry.getValue()))
                .stream()
                .flatMap(List::stream)
                .filter(met -> !leads.containsKey(met.sighting().lead()))
                .toList();
    }

    private List<Pending> followLead(Lead lead, List<Pending> sightings) {
        List<Pending> met = new ArrayList<>();
        for (Pending pending : sightings) {
            lead.seen++;
            Optional.of(pending.sighting())
                    .filter(sighting -> isWorthShrinking(lead, sighting))
                    .flatMap(sighting -> sieve.sift(sighting, pending.provenance()))
                    .flatMap(sighting -> Triage.of(sighting, bench, bench.recognition()::excuses, endOfTurn(sighting)))
                    .ifPresent(result -> met.addAll(
                            result.interrupted()
                                    ? postpone(lead, result, pending.provenance())
                                    : enter(lead, result, pending.provenance())));
        }
        return met;
    }

    private BooleanSupplier endOfTurn(Sighting sighting) {
        boolean takesTurns = effort == Effort.SAMPLE && sighting.isFault() && !finishing && !bench.goesByLikeness();
        double end = ledger.seconds() + SECONDS_A_TURN;
        return () -> takesTurns && ledger.seconds() > end && ledger.hasFoundNew();
    }

    /** Gives the lesser symptoms that it has met: they shrink quickly, and may name the bug behind the fault. */
    private List<Pending> postpone(Lead lead, Triage.Result result, Provenance provenance) {
        lead.postponed = true;
        postponed.add(new Pending(result.smallest(), provenance));
        return met(result, provenance, other -> !other.isFault());
    }

    private boolean isWorthShrinking(Lead lead, Sighting sighting) {
        if (lead.postponed) {
            return false;
        }
        if (sighting.check() == CheckKind.HANG && lead.shrunk >= COSTLY_SAMPLES) {
            ledger.leaveOut("further hangs at " + sighting.failingShape().command()
                    + ": not told apart, since each takes a timeout");
            return false;
        }
        if (bench.goesByLikeness() && isFamiliar(lead, sighting)) {
            return false;
        }
        boolean costly =
                sighting.isFault() || sighting.mismatch().symptom().command().isEmpty();
        double samples = costly ? COSTLY_SAMPLES : FIRST_SAMPLES + Math.sqrt(lead.seen) - 1;
        return switch (effort) {
            case UNTIL_NEW -> !lead.provedNew;
            case EVERY_ONE -> !lead.provedNew || sighting.evidentIdentity().isEmpty();
            case SAMPLE ->
                lead.shrunk < (outOfTime.getAsBoolean() || (lead.provedNew && hasHadItsShare()) ? 1 : samples);
        };
    }

    private boolean hasHadItsShare() {
        return otherSeconds < (1 - FOLLOWING_SHARE) * ledger.seconds();
    }

    /** Fuzzing still shrinks the odd one, in case a bug hides behind the likeness. */
    private boolean isFamiliar(Lead lead, Sighting sighting) {
        boolean sampled =
                effort == Effort.SAMPLE && lead.seen >= FIRST_LIKENESS_SAMPLED && Integer.bitCount(lead.seen) == 1;
        return !sampled
                && lead.minima.stream()
                        .anyMatch(minimum -> sighting.evidentIdentity().isPresent() || sighting.resembles(minimum));
    }

    private List<Pending> enter(Lead lead, Triage.Result result, Provenance provenance) {
        lead.shrunk++;
        if (result.confirmed()) {
            lead.minima.add(result.smallest());
        }
        boolean isNew = ledger.enter(result, provenance) == Status.NEW;
        lead.provedNew |= isNew;
        boolean explore = effort == Effort.SAMPLE && result.confirmed();
        if (explore) {
            steering.consider(result.smallest(), lead.seen, ledger.tally().scripts());
        }
        // A server that goes down is always reported, whatever it was being asked at the time.
        return met(
                result,
                provenance,
                other -> (explore && isNew && !bench.goesByLikeness())
                        || (other.isFault() && !result.smallest().isFault()));
    }

    private List<Pending> met(Triage.Result result, Provenance provenance, Predicate<Sighting> wanted) {
        return result.others().stream()
                .filter(wanted)
                .map(other -> new Pending(other, ledger.provenance(provenance.origin(), provenance.index(), other)))
                .toList();
    }
}
