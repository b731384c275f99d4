package dev.xcheck.triage;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.Case.Header;
import dev.xcheck.check.CheckKind;
import dev.xcheck.check.DifferenceKind;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Severity;
import dev.xcheck.check.Signature;
import dev.xcheck.oracle.Failure;
import dev.xcheck.result.Finding;
import dev.xcheck.result.Finding.Provenance;
import dev.xcheck.result.Finding.Status;
import dev.xcheck.script.Trace;
import java.util.Optional;

/** Makes the finding that stands for a minimal failure, or for a case that has passed. */
final class FindingBuilder {
    private FindingBuilder() {}

    /** @param found the run that has found it, as its case is to name that */
    static Finding of(
            Minimizer.Result result,
            Fingerprint fingerprint,
            Optional<KnownIssues.Match> match,
            Provenance provenance,
            String found) {
        Failure minimal = result.smallest();
        Status matched = match.map(KnownIssues.Match::status).orElse(Status.NEW);
        Optional<Case> stored = match.map(KnownIssues.Match::stored);
        String id = minimal.id(
                minimal.cause().isPresent() || stored.isEmpty()
                        ? fingerprint.id()
                        : stored.get().id());
        Case filed = CaseBuilder.asCase(minimal, result.signatures(), id, stored, found);
        Mismatch mismatch = minimal.reported();
        return new Finding(
                id,
                Fingerprint.evidentIn(minimal).isPresent()
                        || stored.flatMap(reviewed -> reviewed.header(Header.KNOWN))
                                .isPresent(),
                matched.isUnexcused() && !result.confirmed() ? Status.FLAKY : matched,
                mismatch.signature(),
                mismatch.severity(),
                result.cause()
                        .map(cause -> filed.with(Header.FOLLOWS, cause.toString()))
                        .orElse(filed),
                mismatch.step(),
                mismatch.evidence(),
                mismatch.fault().map(Trace.Fault::log).filter(log -> !log.isBlank()),
                provenance);
    }

    /** For a case that was expected to fail. */
    static Finding fixed(Case stored, Provenance provenance) {
        int step = stored.step().orElse(stored.script().steps().size() - 1);
        Signature signature = new Signature(
                stored.check().orElse(CheckKind.REPLY),
                stored.header(Header.FIELD).orElse("reply").replaceAll(".*\\.(?=[a-z])", ""),
                stored.script().steps().get(step).name(),
                new DifferenceKind.Other(""));
        String expected = stored.header(Header.EXPECTED).orElse("");
        return new Finding(
                stored.id(),
                stored.quirk().isPresent() || stored.header(Header.KNOWN).isPresent(),
                Status.FIXED,
                signature,
                signature.check() == CheckKind.CRASH ? Severity.CRASH : Severity.REPLY,
                stored,
                step,
                Evidence.of(expected, expected),
                Optional.empty(),
                provenance);
    }
}
