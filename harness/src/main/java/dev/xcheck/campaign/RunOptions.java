package dev.xcheck.campaign;

import dev.xcheck.corpus.Baseline;
import dev.xcheck.corpus.BaselineLock;
import dev.xcheck.finding.Case;
import dev.xcheck.finding.CaseWriter;
import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Severity;
import dev.xcheck.finding.Shard;
import dev.xcheck.model.profile.Release;
import dev.xcheck.model.reply.Protocol;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * How to check a server.
 *
 * @param scope what is generated and compared
 * @param expectation what the server is held to
 */
public record RunOptions(Scope scope, Expectation expectation, int jobs, Shard shard, Severity failOn) {
    /**
     * What is generated and compared.
     *
     * @param named the checks that the user has asked for by name; empty for all that the server allows
     * @param only names from the syntax table; empty for all
     */
    public record Scope(Set<CheckKind> named, Set<String> only, Set<String> skip, Set<Protocol> protocols) {
        public static final Scope EVERYTHING = new Scope(Set.of(), Set.of(), Set.of(), EnumSet.allOf(Protocol.class));

        public Set<CheckKind> checks() {
            return named.isEmpty() ? EnumSet.allOf(CheckKind.class) : named;
        }

        public Scope withChecks(Set<CheckKind> changed) {
            return new Scope(changed, only, skip, protocols);
        }
    }

    /**
     * What a server is held to.
     *
     * @param strict whether only the baseline excuses a defect
     * @param release the release whose behaviour is expected, if not the one that the server says it is
     * @param corpus cases that may say on which releases they fail
     * @param baseline cases whose failure the user accepts
     */
    public record Expectation(
            boolean strict, Optional<Release> release, List<Case> corpus, List<Case> baseline, BaselineLock lock) {
        public List<Case> cases() {
            return Stream.concat(baseline.stream(), corpus.stream()).toList();
        }

        Optional<Case> accepted(String id) {
            return baseline.stream().filter(stored -> stored.id().equals(id)).findFirst();
        }
    }

    /** One a core: a worker can fill two, but not while it waits for a copy or a blocked reader. */
    public static int defaultJobs() {
        return Math.min(Runtime.getRuntime().availableProcessors(), 8);
    }

    public RunOptions withBaseline(Baseline baseline) {
        return withBaseline(baseline.cases(), baseline.lock());
    }

    public RunOptions withBaseline(List<Case> accepted, BaselineLock lock) {
        Expectation changed =
                new Expectation(expectation.strict(), expectation.release(), expectation.corpus(), accepted, lock);
        return new RunOptions(scope, changed, jobs, shard, failOn);
    }

    /** The options on which the shards of one run must agree. */
    String describe() {
        return "checks=" + new TreeSet<>(scope.checks()) + " only=" + new TreeSet<>(scope.only()) + " skip="
                + new TreeSet<>(scope.skip()) + " protocols=" + new TreeSet<>(scope.protocols()) + " strict="
                + expectation.strict() + " baseline=" + fingerprint(expectation.baseline())
                + (expectation.lock().equals(BaselineLock.NONE)
                        ? ""
                        : " lock="
                                + Integer.toHexString(
                                        expectation.lock().toString().hashCode()));
    }

    static String fingerprint(List<Case> cases) {
        return Integer.toHexString(
                cases.stream().map(CaseWriter::write).toList().hashCode());
    }
}
