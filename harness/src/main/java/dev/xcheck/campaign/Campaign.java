package dev.xcheck.campaign;

import dev.xcheck.finding.Case;
import dev.xcheck.finding.RunListener;
import dev.xcheck.finding.RunMode;
import dev.xcheck.finding.RunResult;
import dev.xcheck.finding.ServerDescription;
import java.util.List;
import java.util.stream.Stream;

/** The kinds of run that a server can be put through. It is probed once, for all of them. */
public final class Campaign {
    private final Bench bench;
    private final RunListener listener;

    public Campaign(Workers workers, RunOptions options, RunListener listener) {
        this.bench = new Bench(workers, options);
        this.listener = listener;
        listener.started(bench.description());
    }

    public ServerDescription description() {
        return bench.description();
    }

    /** Generates scripts until the budget is spent. Stored cases only name and excuse what it finds. */
    public RunResult fuzz(Budget budget) {
        CampaignRun campaignRun = new CampaignRun(bench, RunMode.FUZZ, budget, listener);
        campaignRun.enterProbes(TriagePolicy.GATE);
        campaignRun.generate(TriagePolicy.FUZZ);
        return campaignRun.result();
    }

    /** Replays the corpus and the baseline, then checks a fixed set of generated scripts. */
    public RunResult gate(Budget budget) {
        return gate(budget, TriagePolicy.GATE).result();
    }

    Bench bench() {
        return bench;
    }

    CampaignRun gate(Budget budget, TriagePolicy policy) {
        CampaignRun campaignRun = new CampaignRun(bench, RunMode.GATE, budget, listener);
        campaignRun.enterProbes(policy);
        campaignRun.replay(bench.options().expectation().cases());
        campaignRun.generate(policy);
        return campaignRun;
    }

    /** Checks each of these cases to its end. The corpus and the baseline only name and excuse what they show. */
    public RunResult replay(List<Case> cases) {
        return replay(cases, List.of());
    }

    /** The same, with cases from folders too. Those may be about features that the server lacks. */
    public RunResult replay(List<Case> cases, List<Case> inFolders) {
        CampaignRun campaignRun =
                replaying(Stream.concat(cases.stream(), inFolders.stream()).toList());
        campaignRun.requireEveryCase();
        campaignRun.requireFeaturesOf(cases);
        return campaignRun.result();
    }

    /** Checks those cases of the corpus and the baseline that the server can run. */
    public RunResult replayStored() {
        return replaying(bench.options().expectation().cases()).result();
    }

    private CampaignRun replaying(List<Case> cases) {
        CampaignRun campaignRun = new CampaignRun(bench, RunMode.REPLAY, Budget.NONE, listener);
        campaignRun.enterProbes(TriagePolicy.GATE);
        campaignRun.replay(cases);
        return campaignRun;
    }

    /** As {@link #replay} for one case, with nothing in the result that the case did not show itself. */
    public RunResult replayAlone(Case stored) {
        CampaignRun campaignRun = new CampaignRun(bench, RunMode.REPLAY, Budget.NONE, listener);
        campaignRun.replay(List.of(stored));
        return campaignRun.result();
    }

    /** Minimises the first mismatch in a script, known or not. */
    public RunResult shrink(Case pasted) {
        CampaignRun campaignRun = new CampaignRun(bench, RunMode.SHRINK, Budget.NONE, listener);
        campaignRun.shrinkFirst(pasted);
        campaignRun.requireFeaturesOf(List.of(pasted));
        campaignRun.requireEveryCase();
        return campaignRun.result();
    }
}
