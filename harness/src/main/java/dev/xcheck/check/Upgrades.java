package dev.xcheck.check;

import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Mismatch;
import dev.xcheck.finding.Mismatch.Evidence;
import dev.xcheck.finding.Severity;
import dev.xcheck.finding.Symptom;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The upgrade check: restored dumps read the same on the server that made them and on another. */
public final class Upgrades {
    private Upgrades() {}

    /**
     * Compares two traces of one script that restores and reads. Fields that only one release has are left out.
     *
     * @param source the script that made the data, at whose end a difference is reported
     */
    public static Optional<Mismatch> judge(Script source, Trace before, Trace after) {
        int last = source.steps().size() - 1;
        if (before.fault().isPresent()) {
            return Optional.empty();
        }
        if (after.fault().isPresent()) {
            return Optional.of(ofFault(after.fault().get(), last));
        }
        List<Observed> differences = new ArrayList<>();
        for (int i = 0; i < after.exchanges().size(); i++) {
            Step.Command read = (Step.Command) after.script().steps().get(i);
            Reply expected = before.exchanges().get(i).reply().orElseThrow();
            if (read.name().equals("RESTORE") && expected instanceof Reply.Failure) {
                return Optional.empty();
            }
            Difference.between(
                            read.name(),
                            ReplyPath.WHOLE,
                            expected,
                            after.exchanges().get(i).reply().orElseThrow())
                    .stream()
                    .filter(difference -> !difference.isOfPresence())
                    .forEach(difference -> differences.add(new Observed(read.name(), read.words(), difference)));
        }
        return Fields.worst(differences).map(worst -> ofDifference(worst, last));
    }

    private static Mismatch ofDifference(Observed worst, int step) {
        return new Mismatch(
                Diagnosis.symptom(CheckKind.UPGRADE, "", worst.difference()),
                Fields.severity(worst.difference()),
                "Different " + (worst.field().equals(Fields.REPLY) ? "entries" : worst.field())
                        + " in a restored dump of the other server's",
                step,
                worst.difference()
                        .asEvidence(worst.query(), "the server that made the dump reads the expected value from it"));
    }

    private static Mismatch ofFault(Trace.Fault fault, int step) {
        return new Mismatch(
                new Symptom(CheckKind.UPGRADE, "server", "", fault.cause()),
                Severity.CRASH,
                "A restored dump of the other server's brings the server down",
                step,
                Evidence.of("a reply", fault.cause()),
                Optional.of(fault));
    }
}
