package dev.xcheck.triage;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.Case.Header;
import dev.xcheck.check.CheckKind;
import dev.xcheck.check.DifferenceKind;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.Mismatch;
import dev.xcheck.model.profile.Trigger;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.oracle.Failure;
import java.util.Optional;

/** Tells whether a failure of a case's own script is the one that the case's headers declare. */
final class CaseMatcher {
    private CaseMatcher() {}

    static boolean declares(Case stored, Failure shown) {
        if (stored.quirk().isPresent() || shown.cause().isPresent()) {
            return shown.cause().map(cause -> shown.id(cause.id())).equals(Optional.of(stored.id()));
        }
        if (stored.trigger().isPresent()) {
            return declaresAfter(stored.trigger().get(), stored, shown);
        }
        Mismatch mismatch = shown.reported();
        return isPinned(stored, shown)
                && stored.step().stream().allMatch(step -> step == mismatch.step())
                && stored.header(Header.FIELD).stream()
                        .allMatch(mismatch.evidence().path().toString()::equals)
                && stored.header(Header.ACTUAL).stream()
                        .allMatch(mismatch.evidence().actual().text().strip()::equals);
    }

    /** At the portable level the signature decides, or else the recorded value at its place. */
    static boolean declaresPortably(Case stored, Failure shown) {
        if (stored.signatures().isEmpty()) {
            return declares(stored, shown);
        }
        Evidence evidence = shown.reported().evidence();
        boolean atItsStep = Fingerprint.evidentIn(shown).isPresent()
                || stored.step().stream()
                        .allMatch(step -> step == shown.mismatch().step());
        return (atItsStep && stored.signatures().get(0).equals(shown.signature()))
                || (stored.step().equals(Optional.of(shown.mismatch().step()))
                        && stored.header(Header.FIELD)
                                .equals(Optional.of(evidence.path().toString()))
                        && stored.header(Header.ACTUAL)
                                .equals(Optional.of(evidence.actual().text().strip()))
                        && stored.header(Header.QUERY).orElse("").equals(Quoting.join(evidence.query()))
                        && stored.signatures().get(0).isOfShape()
                                == shown.signature().isOfShape());
    }

    /** Whether a crash after the case's trigger matches. How corrupt memory crashes a server depends on its build. */
    private static boolean declaresAfter(Trigger trigger, Case stored, Failure shown) {
        return shown.triggers().contains(trigger)
                && (stored.signatures().contains(shown.signature())
                        || (trigger.harm() == Trigger.Harm.CORRUPTION && shown.check() == CheckKind.CRASH));
    }

    /** Whether the case's headers identify this failure, and not just any that its script shows. */
    private static boolean isPinned(Case stored, Failure shown) {
        if (!stored.signatures().isEmpty()) {
            return stored.signatures().get(0).equals(shown.signature());
        }
        boolean inFinalCheck = shown.check()
                .roundTrip()
                .filter(stored.script().settings().finalChecks()::contains)
                .isPresent();
        if (!inFinalCheck && !stored.check().map(shown.check()::equals).orElse(!shown.isFault())) {
            return false;
        }
        if (stored.header(Header.ACTUAL).isPresent()
                || shown.signature().kind() == DifferenceKind.Special.NOT_AS_WRITTEN) {
            return true;
        }
        // Such a failure shows in every script, so a case excuses it only by naming it.
        return Fingerprint.evidentIn(shown)
                .map(fingerprint -> stored.id().endsWith(fingerprint.id()))
                .orElse(stored.check().isPresent()
                        && stored.header(Header.FIELD).isPresent());
    }
}
