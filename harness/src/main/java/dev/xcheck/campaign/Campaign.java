package dev.xcheck.campaign;

import dev.xcheck.finding.Case;
import dev.xcheck.finding.Listener;
import dev.xcheck.finding.Mode;
import dev.xcheck.finding.Run;
import dev.xcheck.finding.Subject;
import java.util.List;
import java.util.stream.Stream;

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
        course.enterProbes(TriagePolicy.GATE);
        course.generate(TriagePolicy.FUZZ);
        return course.result();
    }

    /** Replays the corpus and the baseline, then checks a fixed set of generated scripts. */
    public Run gate(Budget budget) {
        return gate(budget, TriagePolicy.GATE).result();
    }

    Bench bench() {
        return bench;
    }

    Course gate(Budget budget, TriagePolicy policy) {
        Course course = new Course(bench, Mode.GATE, budget, listener);
        course.enterProbes(policy);
        course.replay(bench.options().expectation().cases());
        course.generate(policy);
        return course;
    }

    /** Checks each of these cases to its end. The corpus and the baseline only name and excuse what they show. */
    public Run replay(List<Case> cases) {
        return replay(cases, List.of());
    }

    /** The same, with cases from folders too. Those may be about features that the server lacks. */
    public Run replay(List<Case> cases, List<Case> inFolders) {
        Course course =
                replaying(Stream.concat(cases.stream(), inFolders.stream()).toList());
        course.requireEveryCase();
        course.requireFeaturesOf(cases);
        return course.result();
    }

    /** Checks those cases of the corpus and the baseline that the server can run. */
    public Run replayStored() {
        return replaying(bench.options().expectation().cases()).result();
    }

    private Course replaying(List<Case> cases) {
        Course course = new Course(bench, Mode.REPLAY, Budget.NONE, listener);
        course.enterProbes(TriagePolicy.GATE);
        course.replay(cases);
        return course;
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
        course.requireFeaturesOf(List.of(pasted));
        course.requireEveryCase();
        return course.result();
    }
}
