package dev.xcheck.campaign;

import dev.xcheck.finding.Case;
import dev.xcheck.finding.Finding.Status;
import dev.xcheck.finding.Replayed;
import dev.xcheck.finding.Replayed.Result;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Playback;
import dev.xcheck.script.Script;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** How each stored case fared. That of a failing case is settled only once what it showed has been identified. */
final class CaseResults {
    private record Failure(Case stored, Checked checked, boolean asRecorded) {}

    private final Bench bench;
    private final Ledger ledger;
    private final List<Replayed> settled = new ArrayList<>();
    private final List<Failure> failures = new ArrayList<>();

    CaseResults(Bench bench, Ledger ledger) {
        this.bench = bench;
        this.ledger = ledger;
    }

    void notRun(Case stored, String reason) {
        settled.add(Replayed.notRun(stored, reason));
    }

    void fixed(Case stored) {
        settled.add(Replayed.of(stored, Result.FIXED, Optional.of(stored.id())));
    }

    void passed(Case stored) {
        settled.add(beyondTheServer(stored).orElse(Replayed.of(stored, Result.PASSED, Optional.empty())));
    }

    /** A server that lacks what a case is about has not passed it, and has not failed it either. */
    private Optional<Replayed> beyondTheServer(Case stored) {
        return lackingFeature(stored, bench.probes().profile()).map(why -> Replayed.notRun(stored, why));
    }

    static Optional<String> lackingFeature(Case stored, Profile seen) {
        long refusals = refusals(stored.script(), seen);
        return Arrays.stream(Feature.values())
                .filter(feature -> !seen.has(feature) && refusals(stored.script(), seen.with(feature, true)) < refusals)
                .findFirst()
                .map(feature -> "the server lacks a feature: " + feature.title());
    }

    private static long refusals(Script script, Profile profile) {
        Playback playback = new Playback(script, profile);
        return script.steps().stream()
                .flatMap(step -> playback.play(step, () -> 1).reply().stream())
                .filter(Reply.Failure.class::isInstance)
                .count();
    }

    void failed(Case stored, Checked checked, boolean asRecorded) {
        beyondTheServer(stored)
                .filter(lacking -> !asRecorded)
                .ifPresentOrElse(settled::add, () -> failures.add(new Failure(stored, checked, asRecorded)));
    }

    List<Replayed> all() {
        return Stream.concat(settled.stream(), failures.stream().map(this::settle))
                .sorted(Comparator.comparing(Replayed::id))
                .toList();
    }

    private Replayed settle(Failure failure) {
        Case stored = failure.stored();
        Map<String, Status> shown = ledger.shownBy(failure.checked());
        if (shown.isEmpty() && bench.workers().whyStopped().isPresent()) {
            return Replayed.notRun(stored, "the run ended before its failure was identified");
        }
        return shown.entrySet().stream()
                .map(finding -> {
                    boolean own = failure.asRecorded() || finding.getKey().equals(stored.id());
                    Result result =
                            !finding.getValue().isUnexcused() && !own ? Result.OTHER : Result.of(finding.getValue());
                    return Replayed.of(stored, result, Optional.of(finding.getKey()));
                })
                .min(Replayed.WORST_FIRST)
                .orElse(Replayed.of(stored, Result.OTHER, Optional.empty()));
    }
}
