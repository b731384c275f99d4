package dev.xcheck.campaign;

import dev.xcheck.finding.Case;
import dev.xcheck.finding.Case.Header;
import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.StepPattern;
import dev.xcheck.model.profile.Trigger;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.target.Restrictions;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Where stored cases stand on one bench: whether each can run, and whether it should fail. */
record CasePolicy(Bench bench) {
    boolean isAccepted(Case stored) {
        return expectation().baseline().contains(stored);
    }

    boolean shouldFail(Case stored) {
        return isAccepted(stored) || bench.isOfRelease(stored);
    }

    /** Whether a pass is news. Against a second server it is not, as a rule: a defect that both have does not show. */
    boolean isFixedIfItPasses(Case stored) {
        return bench.isContrasted() ? isAccepted(stored) && CaseBuilder.isAboutGone(stored) : shouldFail(stored);
    }

    /**
     * Whether generated scripts must not repeat its harm: it would not be reported, or it would come to a lent server.
     */
    boolean mustBeAvoided(Case stored) {
        return shouldFail(stored)
                && (!expectation().strict()
                        || isShared()
                        || expectation().accepted(stored.id()).isPresent());
    }

    boolean isKnownCrash(Case stored) {
        return stored.check().equals(Optional.of(CheckKind.CRASH)) && shouldFail(stored);
    }

    /** Whether the case is about a bug that this server may have. Another implementation fails for reasons of its own. */
    boolean isAboutABug(Case stored) {
        return shouldFail(stored) || (!stored.known().ranges().isEmpty() && !bench.isPortable());
    }

    /** The script without the comparisons that are off or cannot be made. */
    Script script(Case stored) {
        Script script = stored.script();
        Set<RoundTrip> finalChecks = new HashSet<>(script.settings().finalChecks());
        finalChecks.retainAll(bench.roundTrips());
        return script.withSettings(script.settings().withFinalChecks(finalChecks));
    }

    /** Why the case cannot run, if it cannot. */
    Optional<String> obstacle(Case stored) {
        Script script = script(stored);
        // A defect of replication shows in the AOF too, and must be learnt from whichever of them is compared.
        if (script.settings().finalChecks().isEmpty() && stored.check().isPresent() && !isFullyChecked(stored)) {
            return Optional.of(checkIsOff(stored));
        }

        boolean filedCrash = stored.check().equals(Optional.of(CheckKind.CRASH))
                && stored.known().ranges().isEmpty();
        if ((isKnownCrash(stored) || (filedCrash && isShared()))
                && !bench.servers().allMatch(probed -> probed.workers().canStartServers())) {
            return Optional.of("it would crash a server that xcheck cannot start again");
        }
        if ((bench.isContrasted() || isShared()) && shouldFail(stored) && outlastsItsScript(stored)) {
            return Optional.of("its harm would outlast it");
        }
        if (!bench.isContrasted() && CaseBuilder.isAboutGone(stored)) {
            return Optional.of("it is about a difference from a second server, and needs --against");
        }
        if (!bench.contrast().stream().allMatch(both -> both.isUnderstoodByBoth(script))) {
            return Optional.of("only one of the two servers has its commands");
        }
        return bench.servers()
                .flatMap(probed -> probed.workers().adapter().obstacle(stored.withScript(script)).stream())
                .findFirst();
    }

    /** Why it means nothing that the case has passed, if it does not. */
    Optional<String> doubtAboutPass(Case stored) {
        if (!isFullyChecked(stored) && (stored.check().isPresent() || shouldFail(stored))) {
            return Optional.of(checkIsOff(stored));
        }
        if (shouldFail(stored)
                && stored.check().equals(Optional.of(CheckKind.CRASH))
                && stored.script().steps().stream().map(StepPattern::of).anyMatch(StepPattern::isMalformed)) {
            return Optional.of("it passed this time, but a malformed command crashes a server only sometimes");
        }
        return shouldFail(stored) && !bench.workers().adapter().keepsSettingsOf(stored.script())
                ? Optional.of("it passes, but under other node limits than its own")
                : Optional.empty();
    }

    private static boolean outlastsItsScript(Case stored) {
        return stored.header(Header.AVOID).isPresent()
                || stored.trigger()
                        .filter(trigger -> trigger.harm() == Trigger.Harm.CORRUPTION)
                        .isPresent();
    }

    /** Whether the check that the case is about runs; for a case that names none, whether all do. */
    private boolean isFullyChecked(Case stored) {
        return stored.check()
                .map(bench::runs)
                .orElse(bench.options().scope().checks().containsAll(EnumSet.allOf(CheckKind.class)));
    }

    private static String checkIsOff(Case stored) {
        return stored.check().map(check -> "the " + check + " check").orElse("a check")
                + " is off, or cannot run on this server";
    }

    private boolean isShared() {
        return bench.servers()
                .anyMatch(probed ->
                        probed.workers().server().restrictions().ownership() == Restrictions.Ownership.SHARED);
    }

    private RunOptions.Expectation expectation() {
        return bench.options().expectation();
    }
}
