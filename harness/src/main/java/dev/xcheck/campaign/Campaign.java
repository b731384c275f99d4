package dev.xcheck.campaign;

import dev.xcheck.cases.Case;
import dev.xcheck.check.Severity;
import dev.xcheck.oracle.Oracle;
import dev.xcheck.result.RunListener;
import dev.xcheck.result.RunMode;
import dev.xcheck.result.RunResult;
import dev.xcheck.target.Workers;
import dev.xcheck.text.TextFormat;
import dev.xcheck.triage.CasePolicy;
import dev.xcheck.triage.KnownIssues;
import dev.xcheck.triage.PortableTriage;
import dev.xcheck.triage.RunRecorder;
import dev.xcheck.triage.StepAvoidance;
import dev.xcheck.triage.Triage;
import dev.xcheck.triage.TriagePolicy;
import dev.xcheck.triage.TriageQueue;
import dev.xcheck.triage.Triager;
import dev.xcheck.triage.Workloads;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** The entry point for each kind of run (gate, fuzz, replay, shrink) on a server, which is probed once for all. */
public final class Campaign {

    private final RunOptions options;
    private final Oracle oracle;
    private final KnownIssues knownIssues;
    private final RunListener listener;

    private final boolean listsEverything;

    public Campaign(Workers workers, RunOptions options, RunListener listener) {
        this(workers, options, listener, false);
    }

    /** {@code listsEverything} is for an update of the baseline, which needs what comes after a new finding too. */
    Campaign(Workers workers, RunOptions options, RunListener listener, boolean listsEverything) {
        this.listsEverything = listsEverything;
        this.options = options;
        this.oracle = Oracle.of(workers, options.scope(), options.expectation());
        this.knownIssues = new KnownIssues(options.expectation(), oracle);
        this.listener = listener;
        listener.started(oracle.description());
    }

    public Oracle oracle() {
        return oracle;
    }

    /** Generates scripts until the budget is spent. Stored cases only name and excuse what it finds. */
    public RunResult fuzz(Budget budget) {
        return Fuzz.run(start(RunMode.FUZZ, budget));
    }

    /** Replays the corpus and the baseline, then checks a fixed set of generated scripts. */
    public RunResult gate(Budget budget) {
        return Gate.run(start(RunMode.GATE, budget), TriagePolicy.GATE);
    }

    /**
     * Checks each of these cases to its end. The corpus and the baseline only name and excuse what they show, and what
     * probes show is a notice.
     */
    public RunResult replay(List<Case> cases) {
        return replay(cases, List.of());
    }

    /**
     * The same, with cases from folders too. Those may be about features that the server lacks. A folder is a suite
     * that asks about the whole server, so there probes give findings.
     */
    public RunResult replay(List<Case> cases, List<Case> inFolders) {
        List<Case> all = Stream.concat(cases.stream(), inFolders.stream()).toList();
        CampaignRun run = startOn(RunMode.REPLAY, all);
        if (inFolders.isEmpty()) {
            run.noteProbes();
        } else {
            run.enterProbes(TriagePolicy.GATE);
        }
        run.replay(all);
        run.requireEveryCase(cases);
        return run.result();
    }

    /** Checks those cases of the corpus and the baseline that the server can run. */
    public RunResult replayStored() {
        CampaignRun run = start(RunMode.REPLAY, Budget.NONE);
        run.enterProbes(TriagePolicy.GATE);
        run.replay(options.expectation().cases());
        return run.result();
    }

    /** As {@link #replay} for one case, with nothing in the result that the case did not show itself. */
    public RunResult replayAlone(Case stored) {
        CampaignRun run = start(RunMode.REPLAY, Budget.NONE);
        run.replay(List.of(stored));
        return run.result();
    }

    /** Minimises the first mismatch in a script, known or not. */
    public RunResult shrink(Case pasted) {
        List<Case> bare = List.of(new Case(pasted.source(), Map.of(), pasted.script(), Map.of(), pasted.lines()));
        CampaignRun run = startOn(RunMode.SHRINK, bare);
        run.triage()
                .minimizeFirst(run.cases().check(bare).stream()
                        .flatMap(script -> script.failures().stream())
                        .toList());
        run.requireEveryCase(List.of(pasted));
        return run.result();
    }

    private CampaignRun startOn(RunMode mode, List<Case> named) {
        listener.working("checking "
                + TextFormat.count(
                        named.stream()
                                .mapToLong(stored -> stored.script().steps().size())
                                .sum(),
                        "step"));
        return start(mode, Budget.NONE, oracle.withoutProbes(), new Workloads(named, listener));
    }

    CampaignRun start(RunMode mode, Budget asked) {
        return start(mode, asked, oracle, Workloads.NONE);
    }

    private CampaignRun start(RunMode mode, Budget asked, Oracle oracle, Workloads workloads) {
        Budget budget = asked.at(oracle.fidelity());
        RunRecorder recorder = new RunRecorder(
                oracle.description() + (budget.equals(Budget.NONE) ? "" : ", seed " + budget.seed()), workloads);
        CasePolicy cases = new CasePolicy(oracle, options.expectation());
        Triage triage = new Triage(oracle, knownIssues, new StepAvoidance(cases, recorder), recorder);
        new TreeSet<>(options.scope().named())
                .stream()
                        .filter(check -> !oracle.runs(check))
                        .forEach(
                                check -> recorder.gap("--checks names " + check + ", which cannot run on this server"));
        return new CampaignRun(
                mode,
                options,
                budget,
                triage,
                new CaseReplay(cases, triage, options.shard()),
                triagers(triage, budget),
                listener);
    }

    private Function<TriagePolicy, Triager> triagers(Triage triage, Budget budget) {
        if (oracle.fidelity().isRedisDerived()) {
            return policy -> new TriageQueue(triage, policy);
        }
        Optional<Severity> stopsAt = Optional.of(options.failOn())
                .filter(least -> !options.expectation().baseline().isEmpty() && !listsEverything);
        Triager portable = new PortableTriage(
                triage, stopsAt, () -> budget.isOver(triage.recorder().seconds()), listener);
        return policy -> portable;
    }
}
