package dev.xcheck.campaign;

import dev.xcheck.cases.Case;
import dev.xcheck.check.Severity;
import dev.xcheck.oracle.Oracle;
import dev.xcheck.result.CaseResult;
import dev.xcheck.result.CaseResult.Result;
import dev.xcheck.result.Finding;
import dev.xcheck.result.Finding.Status;
import dev.xcheck.triage.CasePolicy;
import dev.xcheck.triage.RunRecorder;
import dev.xcheck.triage.ScriptResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The result of each stored case. That of a failing case is known only after its failure has been triaged. */
final class CaseResults {
    private record FailedCase(Case stored, ScriptResult checked, boolean asRecorded) {}

    private final Oracle oracle;
    private final RunRecorder recorder;
    private final List<CaseResult> settled = new ArrayList<>();
    private final List<FailedCase> failures = new ArrayList<>();

    CaseResults(Oracle oracle, RunRecorder recorder) {
        this.oracle = oracle;
        this.recorder = recorder;
    }

    void notRun(Case stored, String reason) {
        settled.add(CaseResult.notRun(stored, reason));
    }

    void fixed(Case stored) {
        settled.add(CaseResult.of(stored, Result.FIXED, Optional.of(stored.id())));
    }

    void passed(Case stored) {
        settled.add(beyondTheServer(stored).orElse(CaseResult.of(stored, Result.PASSED, Optional.empty())));
    }

    /** Whether the server lacks a feature that the case is about, so that it has neither passed nor failed. */
    private Optional<CaseResult> beyondTheServer(Case stored) {
        return CasePolicy.lackingFeature(stored, oracle.target().profile()).map(why -> CaseResult.notRun(stored, why));
    }

    void failed(Case stored, ScriptResult checked, boolean asRecorded) {
        beyondTheServer(stored)
                .filter(lacking -> !asRecorded)
                .ifPresentOrElse(settled::add, () -> failures.add(new FailedCase(stored, checked, asRecorded)));
    }

    List<CaseResult> all() {
        return Stream.concat(settled.stream(), failures.stream().map(this::settle))
                .sorted(Comparator.comparing(CaseResult::id))
                .toList();
    }

    private CaseResult settle(FailedCase failure) {
        Case stored = failure.stored();
        Map<String, Status> shown = recorder.shownBy(failure.checked());
        if (shown.isEmpty() && oracle.workers().whyStopped().isPresent()) {
            return CaseResult.notRun(stored, "the run ended before its failure was identified");
        }
        Optional<Finding> missingCommand = recorder.findings().stream()
                .filter(finding -> finding.severity() == Severity.UNSUPPORTED && shown.containsKey(finding.id()))
                .findFirst();
        if (missingCommand.isPresent() && !failure.asRecorded() && !shown.containsKey(stored.id())) {
            return CaseResult.notRun(
                    stored,
                    "the server lacks what it needs: " + missingCommand.get().title());
        }
        return shown.entrySet().stream()
                .map(finding -> {
                    boolean own = failure.asRecorded() || finding.getKey().equals(stored.id());
                    Result result =
                            !finding.getValue().isUnexcused() && !own ? Result.OTHER : Result.of(finding.getValue());
                    return CaseResult.of(stored, result, Optional.of(finding.getKey()));
                })
                .min(CaseResult.WORST_FIRST)
                .orElse(CaseResult.of(stored, Result.OTHER, Optional.empty()));
    }
}
