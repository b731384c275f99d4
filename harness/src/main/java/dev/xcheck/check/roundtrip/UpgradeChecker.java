package dev.xcheck.check.roundtrip;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Difference;
import dev.xcheck.check.DifferenceKind;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.InfoFields;
import dev.xcheck.check.LocatedDifference;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Severity;
import dev.xcheck.check.Signature;
import dev.xcheck.check.Suppressions;
import dev.xcheck.check.Tolerance;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The upgrade check: restored dumps read the same on the server that made them and on another. */
public final class UpgradeChecker {
    private static final Pattern OTHER_VERSION = Pattern.compile("(?i)ERR .*\\bversion\\b.*");

    private UpgradeChecker() {}

    /**
     * Compares two traces of one script that restores and reads.
     *
     * @param source the script that made the data, at whose end a difference is reported
     * @param isDowngrade whether {@code after} is of an older release, which cannot know a newer one's format
     * @param isStorage matches what may differ with a server's own storage
     */
    public static List<Mismatch> check(
            Script source,
            Trace before,
            Trace after,
            boolean isDowngrade,
            Predicate<Difference> isStorage,
            Suppressions log) {
        int last = source.steps().size() - 1;
        if (before.fault().isPresent()) {
            log.tolerate(Tolerance.SHARED_WITH_REFERENCE, source, last);
            return List.of();
        }
        if (after.fault().isPresent()) {
            return List.of(ofFault(after.fault().get(), last));
        }
        Map<Signature, Mismatch> found = new LinkedHashMap<>();
        List<LocatedDifference> differences = new ArrayList<>();
        boolean restored = false;
        for (int i = 0; i < after.exchanges().size(); i++) {
            Step.Command read = (Step.Command) after.script().steps().get(i);
            Reply expected = before.exchanges().get(i).reply().orElseThrow();
            Reply actual = after.exchanges().get(i).reply().orElseThrow();
            if (read.name().equals("RESTORE")) {
                restored = !(expected instanceof Reply.Failure || actual instanceof Reply.Failure);
                if (expected instanceof Reply.Failure) {
                    log.tolerate(Tolerance.SHARED_WITH_REFERENCE, source, last);
                } else if (actual instanceof Reply.Failure refusal) {
                    if (isDowngrade
                            && OTHER_VERSION.matcher(refusal.text().chars()).matches()) {
                        log.tolerate(Tolerance.OLDER_TARGET, source, last);
                    } else {
                        Mismatch refused = ofRefusal(expected, actual, last);
                        found.putIfAbsent(refused.signature(), refused);
                    }
                }
            } else if (restored) {
                for (Difference difference : Difference.between(read.name(), ReplyPath.WHOLE, expected, actual)) {
                    if (difference.isOfPresence()) {
                        log.tolerate(Tolerance.ONE_SIDED_FIELD, source, last);
                    } else if (isStorage.test(difference)) {
                        log.tolerate(Tolerance.NEWER_STORAGE, source, last);
                    } else {
                        differences.add(LocatedDifference.inDump(read.words(), difference));
                    }
                }
            }
        }
        for (LocatedDifference located : InfoFields.worstFirst(differences)) {
            Mismatch mismatch = ofDifference(located, last);
            if (found.putIfAbsent(mismatch.signature(), mismatch) != null) {
                log.tolerate(Tolerance.REPEAT, source, last);
            }
        }
        return List.copyOf(found.values());
    }

    private static Mismatch ofRefusal(Reply expected, Reply actual, int step) {
        return new Mismatch(
                new Signature(CheckKind.UPGRADE, "dump", Optional.empty(), DifferenceKind.of(expected, actual)),
                Severity.DATA,
                "A dump of the other server's is refused",
                step,
                Evidence.of(Evidence.Printed.of(expected), Evidence.Printed.of(actual)));
    }

    private static Mismatch ofDifference(LocatedDifference located, int step) {
        return new Mismatch(
                located.signature(CheckKind.UPGRADE, Optional.empty()),
                InfoFields.severity(located.difference()),
                "Different " + (located.field().equals(InfoFields.REPLY) ? "entries" : located.field())
                        + " in a restored dump of the other server's",
                step,
                located.difference()
                        .asEvidence(located.query(), "the server that made the dump reads the expected value from it"));
    }

    private static Mismatch ofFault(Trace.Fault fault, int step) {
        return new Mismatch(
                new Signature(CheckKind.UPGRADE, "server", Optional.empty(), DifferenceKind.of(fault)),
                Severity.CRASH,
                "A restored dump of the other server's brings the server down",
                step,
                Evidence.of("a reply", fault.cause()),
                Optional.of(fault));
    }
}
