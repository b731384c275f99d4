package dev.xcheck.campaign;

import dev.xcheck.campaign.Leads.Effort;
import dev.xcheck.finding.Case;
import dev.xcheck.finding.Listener;
import dev.xcheck.finding.Mode;
import dev.xcheck.finding.Run;
import dev.xcheck.finding.Subject;
import java.util.List;

/** The kinds of run that a server can be put through. It is probed once, for all of them. */
public final class Campaign {
    private final Bench bench;
    private final Listener listener;

    public Campaign(Workers workers, Options options, Listener listener) {
        this.bench = new Bench(workers, options);
        this.listener = listener;
        listener.started(bench.subject());
    }

    public Subject subject() {
        return bench.subject();
    }

    /** Generates scripts until the budget is spent. Stored cases only name and excuse what it finds. */
    public Run fuzz(Budget budget) {
        Course course = new Course(bench, Mode.FUZZ, budget, listener);
        course.enterProbes();
        course.generate(Effort.SAMPLE);
        return course.result();
    }

    /** Replays the corpus and the baseline, then checks a fixed set of generated scripts. */
    public Run gate(Budget budget) {
        return gate(budget, Effort.UNTIL_NEW).result();
    }

    Course gate(Budget budget, Effort effort) {
        Course course = new Course(bench, Mode.GATE, budget, listener);
        course.enterProbes();
        course.replay(bench.options().expectation().cases());
        course.generate(effort);
        return course;
    }

    /** Checks these cases. The corpus and the baseline only name and excuse what they show. */
    public Run replay(List<Case> cases) {
        Course course = new Course(bench, Mode.REPLAY, Budget.NONE, listener);
        course.enterProbes();
        course.replay(cases);
        return course.result();
    }

    /** As {@link #replay} for one case, with nothing in the result that the case did not show itself. */
    public Run replayAlone(Case stored) {
        Course course = new Course(bench, Mode.REPLAY, Budget.NONE, listener);
        course.replay(List.of(stored));
        return course.result();
    }

    /** Minimises the first mismatch in a script, known or not. */
    public Run shrink(Case pasted) {
        Course course = new Course(bench, Mode.SHRINK, Budget.NONE, listener);
        course.shrinkFirst(pasted);
        return course.result();
    }
}
