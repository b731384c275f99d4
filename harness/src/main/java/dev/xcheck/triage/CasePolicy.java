package dev.xcheck.triage;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toCollection;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.Expectation;
import dev.xcheck.check.CheckKind;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.oracle.Oracle;
import dev.xcheck.oracle.SwitchProbes;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Simulation;
import dev.xcheck.script.Step;
import dev.xcheck.target.Restrictions;
import dev.xcheck.target.ScriptAdapter;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Says of each stored case whether it can run on these servers, and whether it should fail there. */
public record CasePolicy(Oracle oracle, Expectation expectation) {

    private static final int LONG_WAIT_MILLIS = 1_000;

    public boolean isAccepted(Case stored) {
        return expectation.baseline().contains(stored);
    }

    public boolean shouldFail(Case stored) {
        return isAccepted(stored) || oracle.isOfRelease(stored);
    }

    public boolean isFixedIfItPasses(Case stored) {
        return oracle.wouldShow(stored, isAccepted(stored));
    }

    /** Whether generated scripts must avoid the case's harmful steps: it is excused, or the server is shared. */
    public boolean mustBeAvoided(Case stored) {
        return shouldFail(stored)
                && (expectation.mayExcuse(stored.id())
                        || oracle.servers().stream()
                                .anyMatch(
                                        server -> server.restrictions().ownership() == Restrictions.Ownership.SHARED));
    }

    public boolean isKnownCrash(Case stored) {
        return stored.isOfCheck(CheckKind.CRASH) && shouldFail(stored);
    }

    /** Whether the case is about a bug that this server may have. */
    public boolean isAboutABug(Case stored) {
        return shouldFail(stored)
                || (!stored.known().ranges().isEmpty()
                        && oracle.servers().stream()
                                .allMatch(server -> server.expected().mayHave(stored.known())));
    }

    /** The script without the final checks that are off or cannot be made. */
    public Script script(Case stored) {
        Script script = stored.script();
        Set<RoundTrip> finalChecks = new HashSet<>(script.settings().finalChecks());
        finalChecks.retainAll(oracle.roundTrips());
        return script.withSettings(script.settings().withFinalChecks(finalChecks));
    }

    /** Why the case cannot run, if it cannot. */
    public Optional<String> obstacle(Case stored) {
        if (isFlakyHere(stored) && stored.harmsLaterScripts()) {
            return Optional.of("it damages the server only sometimes, and in no fixed way");
        }
        Script script = script(stored);
        if (stored.script().needsCluster()
                && !script.settings()
                        .finalChecks()
                        .equals(stored.script().settings().finalChecks())) {
            return Optional.of("its migration is left out, or cannot run on this server");
        }
        // A defect of replication shows in the AOF too, so its case runs as long as either is compared.
        if (script.settings().finalChecks().isEmpty() && stored.check().isPresent() && !isFullyChecked(stored)) {
            return Optional.of(checkIsOff(stored));
        }
        // What another implementation does with the words of a feature that it lacks is no matter. Redis must
        // refuse them, which quicker scripts show as well as one that waits for that feature's timer.
        Profile profile = oracle.target().profile();
        Optional<String> lacking = oracle.fidelity().isRedisDerived()
                ? Optional.of(stored).filter(CasePolicy::waitsLong).flatMap(slow -> lackingFeature(slow, profile))
                : lackingFeature(stored, profile)
                        .or(() -> SwitchProbes.usedBy(
                                        script,
                                        Arrays.stream(Feature.values())
                                                .filter(not(profile::has))
                                                .collect(toCollection(LinkedHashSet::new)))
                                .map(CasePolicy::lacks));
        if (lacking.isPresent()) {
            return lacking;
        }
        return onAnyServer(adapter -> adapter.exclusions().obstacle(stored, shouldFail(stored)))
                .or(() -> oracle.obstacle(stored, shouldFail(stored)))
                .or(() -> SwitchProbes.usedBy(script, oracle.target().probes().unmodelled())
                        .map(feature -> "the server may have rules of its own for " + feature.id()))
                .or(() -> onAnyServer(adapter -> adapter.obstacle(stored.withScript(script))));
    }

    /** Which feature the case is about that the server lacks, if there is one. */
    public static Optional<String> lackingFeature(Case stored, Profile seen) {
        long refusals = refusals(stored.script(), seen);
        return Arrays.stream(Feature.values())
                .filter(feature -> refusals > 0
                        && !seen.has(feature)
                        && refusals(stored.script(), seen.with(feature, true)) < refusals)
                .findFirst()
                .map(CasePolicy::lacks);
    }

    private static boolean waitsLong(Case stored) {
        return stored.script().steps().stream()
                .anyMatch(step -> step instanceof Step.Wait wait && wait.millis() > LONG_WAIT_MILLIS);
    }

    private static String lacks(Feature feature) {
        return "the server lacks a feature: " + feature.title();
    }

    private static long refusals(Script script, Profile profile) {
        return Simulation.of(script, profile).outcomes().stream()
                .flatMap(outcome -> outcome.reply().stream())
                .filter(Reply.Failure.class::isInstance)
                .count();
    }

    private Optional<String> onAnyServer(Function<ScriptAdapter, Optional<String>> obstacle) {
        return oracle.servers().stream()
                .flatMap(server -> obstacle.apply(server.pool().adapter()).stream())
                .findFirst();
    }

    /** Why the case's pass does not show that its bug is fixed, if it does not. */
    public Optional<String> doubtAboutPass(Case stored) {
        if (!isFullyChecked(stored) && (stored.check().isPresent() || shouldFail(stored))) {
            return Optional.of(checkIsOff(stored));
        }
        if (isFlakyHere(stored)) {
            return Optional.of("it passed this time, but it is flaky");
        }
        if (isKnownCrash(stored) && stored.script().commands().anyMatch(Step.Command::isMalformed)) {
            return Optional.of("it passed this time, but a malformed command crashes a server only sometimes");
        }
        Optional<String> allocator =
                oracle.target().pool().server().allocator().filter(name -> !name.startsWith("jemalloc"));
        if (isKnownCrash(stored) && stored.corruption().isPresent() && allocator.isPresent()) {
            return Optional.of("it passed, but damaged memory need not show with the allocator " + allocator.get());
        }
        return shouldFail(stored) && !oracle.target().pool().adapter().keepsSettingsOf(stored.script())
                ? Optional.of("it passes, but under other node limits than its own")
                : Optional.empty();
    }

    private boolean isFlakyHere(Case stored) {
        return stored.header(Case.Header.FLAKY).isPresent() && shouldFail(stored);
    }

    /** Whether the check that the case is about runs; for a case that names none, whether all do. */
    private boolean isFullyChecked(Case stored) {
        return stored.check()
                .map(oracle::runs)
                .orElse(oracle.scope().checks().containsAll(EnumSet.allOf(CheckKind.class)));
    }

    private static String checkIsOff(Case stored) {
        return stored.check().map(check -> "the " + check + " check").orElse("a check")
                + " is off, or cannot run on this server";
    }
}
