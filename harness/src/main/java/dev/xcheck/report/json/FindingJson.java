package dev.xcheck.report.json;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.xcheck.cases.Case;
import dev.xcheck.cases.CaseReader;
import dev.xcheck.cases.CaseWriter;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.Severity;
import dev.xcheck.check.Signature;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.report.ReportFiles;
import dev.xcheck.result.Bug;
import dev.xcheck.result.Finding;
import dev.xcheck.result.Finding.Origin;
import dev.xcheck.result.Finding.Provenance;
import dev.xcheck.result.Finding.Status;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.text.EnumNames;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One element of {@code findings} in report.json. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record FindingJson(
        String id,
        String status,
        String check,
        String severity,
        String title,
        String field,
        String expected,
        String actual,
        String explanation,
        String origin,
        List<String> script,
        int step,
        String query,
        String path,
        @JsonProperty("case") String caseFile,
        String repro,
        @Nullable String upstream,
        @Nullable String serverLog,
        double foundAfterSeconds,
        @Nullable String shownBy,
        Internal internal,
        List<FindingJson> variants) {
    /** What joining reports needs besides. Not for other programs. */
    record Internal(
            boolean named,
            String command,
            String manner,
            String severity,
            String origin,
            long index,
            String lead,
            String caseText) {}

    /** The bug's simplest member, with the severity and the origin of the bug as a whole. */
    static FindingJson of(Bug bug) {
        List<FindingJson> variants = bug.members().stream()
                .skip(1)
                .map(member -> of(member, member.title(), member.severity(), member.provenance(), List.of()))
                .toList();
        return of(bug.simplest(), bug.title(), bug.severity(), bug.provenance(), variants);
    }

    private static FindingJson of(
            Finding finding, String title, Severity severity, Provenance first, List<FindingJson> variants) {
        Evidence evidence = finding.evidence();
        Provenance own = finding.provenance();
        return new FindingJson(
                finding.id(),
                EnumNames.of(finding.status()),
                EnumNames.of(finding.signature().check()),
                EnumNames.of(severity),
                title,
                finding.signature().field(),
                evidence.expected().text(),
                evidence.actual().text(),
                evidence.explanation(),
                EnumNames.of(first.origin()),
                finding.script().lines(),
                finding.step() + 1,
                Quoting.join(evidence.query()),
                evidence.path().toString(),
                ReportFiles.of(finding, ReportFiles.CASE),
                ReportFiles.of(finding, ReportFiles.REPRO),
                finding.link().orElse(null),
                finding.serverLog().orElse(null),
                ReportJson.toMillisecond(first.afterSeconds()),
                own.place().orElse(null),
                new Internal(
                        finding.named(),
                        finding.signature().command().orElse(""),
                        finding.signature().kind().words(),
                        EnumNames.of(finding.severity()),
                        EnumNames.of(own.origin()),
                        own.index(),
                        own.dedupKey(),
                        CaseWriter.write(finding.asCase())),
                variants);
    }

    Finding toFinding() {
        if (!id.matches("[a-z0-9-]+")) {
            throw new IllegalArgumentException("a finding's id is not a plain name");
        }
        Case filed = CaseReader.read(id, internal.caseText());
        return new Finding(
                id,
                internal.named(),
                EnumNames.parse(Status.class, status),
                Signature.parse(check, field, internal.command(), internal.manner()),
                EnumNames.parse(Severity.class, internal.severity()),
                filed,
                step - 1,
                new Evidence(
                        filed.database(),
                        Quoting.split(Bytes.of(query)),
                        ReplyPath.parse(path),
                        Evidence.Printed.parse(expected),
                        Evidence.Printed.parse(actual),
                        explanation),
                Optional.ofNullable(serverLog),
                new Provenance(
                        EnumNames.parse(Origin.class, internal.origin()),
                        internal.index(),
                        internal.lead(),
                        foundAfterSeconds,
                        Optional.ofNullable(shownBy)));
    }
}
