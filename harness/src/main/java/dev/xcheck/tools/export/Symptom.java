package dev.xcheck.tools.export;

import dev.xcheck.cases.Case;
import dev.xcheck.check.CheckKind;
import dev.xcheck.check.DataEffect;
import dev.xcheck.check.DifferenceKind;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.InfoFields;
import dev.xcheck.check.Signature;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.result.Finding;
import dev.xcheck.script.ReplyPath;
import java.util.List;
import java.util.Optional;

/**
 * Where a bug shows, and with which values. A finding has all of it; a case has what its headers say.
 *
 * @param step the index of the step that shows it
 * @param query the read-only command that shows it; empty if the step's own reply does
 */
record Symptom(
        Optional<CheckKind> check,
        Optional<Signature> signature,
        Optional<Integer> step,
        int database,
        List<Bytes> query,
        ReplyPath path,
        Optional<Evidence.Printed> expected,
        Optional<Evidence.Printed> actual,
        String explanation) {
    static Symptom of(Finding finding) {
        // A case that has passed has shown nothing.
        if (finding.status() == Finding.Status.FIXED) {
            return of(finding.asCase());
        }
        Evidence evidence = finding.evidence();
        return new Symptom(
                Optional.of(finding.signature().check()),
                Optional.of(finding.signature()),
                Optional.of(finding.step()),
                evidence.database(),
                evidence.query(),
                evidence.path(),
                Optional.of(evidence.expected()),
                Optional.of(evidence.actual()),
                evidence.explanation());
    }

    static Symptom of(Case stored) {
        return new Symptom(
                stored.check(),
                stored.signatures().stream().findFirst(),
                stored.step(),
                stored.database(),
                Quoting.split(Bytes.of(stored.header(Case.Header.QUERY).orElse(""))),
                stored.header(Case.Header.FIELD).map(ReplyPath::parse).orElse(ReplyPath.WHOLE),
                stored.header(Case.Header.EXPECTED).map(Evidence.Printed::parse),
                stored.header(Case.Header.ACTUAL).map(Evidence.Printed::parse),
                "");
    }

    boolean isOf(CheckKind wanted) {
        return check.equals(Optional.of(wanted));
    }

    boolean isOfField(String name) {
        return signature.filter(known -> known.field().equals(name)).isPresent();
    }

    /** How it differs, in the signature's words, such as {@code too high} or the cause of a crash. */
    String cause() {
        return signature
                .map(known -> known.kind().words())
                .or(() -> actual.map(Evidence.Printed::text))
                .orElse("");
    }

    /**
     * Whether the server's process ended. The crash check also covers one that refuses its own data, or garbles a
     * reply.
     */
    boolean bringsServerDown() {
        boolean fault = isOf(CheckKind.CRASH) || (isOf(CheckKind.UPGRADE) && isOfField("server"));
        return fault && !isOfConnection() && !cause().startsWith("refused ");
    }

    /** Whether a connection is closed or out of step, which only the next command on it shows. */
    boolean isOfConnection() {
        return isOfField(InfoFields.CONNECTION)
                || DifferenceKind.parse(cause()) instanceof DifferenceKind.OutOfStep
                || cause().equals("dropped the connection");
    }

    /** Whether a reader that is no longer blocked is answered once more. */
    boolean isOfSecondReply() {
        return cause().equals(DataEffect.SECOND_REPLY.words());
    }

    boolean leavesKeysUndeletable() {
        return cause().equals("refused DEL");
    }

    Optional<Reply> expectedReply() {
        return expected.flatMap(Evidence.Printed::reply);
    }

    Optional<Reply> actualReply() {
        return actual.flatMap(Evidence.Printed::reply);
    }

    /** Whether the two values differ only in what redis-cli does not print, which is the kind of a nil. */
    boolean printsAlike() {
        return actualReply().isPresent()
                && !actualReply().equals(expectedReply())
                && actualReply().map(Reply::lines).equals(expectedReply().map(Reply::lines));
    }
}
