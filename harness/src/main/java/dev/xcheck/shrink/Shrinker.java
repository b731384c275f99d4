package dev.xcheck.shrink;

import dev.xcheck.model.profile.Profile;
import dev.xcheck.script.Repeats;
import dev.xcheck.script.Script;
import dev.xcheck.shrink.passes.Pass;
import dev.xcheck.shrink.passes.Passes;
import dev.xcheck.shrink.passes.ScriptDraft;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;

/** The shrinking loop. Passes propose candidates; this accepts one if it is simpler and still fails. */
public final class Shrinker {
    private final Function<Script, Optional<FailingScript>> test;
    private final Profile profile;
    private final Set<Script> tried = new HashSet<>();
    private final int maxRuns;
    private final BooleanSupplier isDone;
    private FailingScript best;
    private ScriptDraft draft;

    private Shrinker(
            FailingScript start,
            Function<Script, Optional<FailingScript>> test,
            Profile profile,
            int maxRuns,
            BooleanSupplier isDone) {
        this.isDone = isDone;
        this.test = test;
        this.profile = profile;
        this.maxRuns = maxRuns;
        this.best = start;
        this.draft = ScriptDraft.folding(start.script(), profile);
    }

    /**
     * The simplest failing script that the passes reach. The same answers from the test give the same result.
     *
     * @param test runs a candidate, and answers only if it shows the same signature; it never sees a script twice
     * @param profile what the model is to imitate when a pass asks what a step does
     * @param maxRuns how often the test may be called
     * @param isDone ends the search early
     */
    public static FailingScript shrink(
            FailingScript start,
            Function<Script, Optional<FailingScript>> test,
            Profile profile,
            int maxRuns,
            BooleanSupplier isDone) {
        return new Shrinker(start, test, profile, maxRuns, isDone).run();
    }

    /** Each stage costs more and gains less than those before it, so it runs only when they find nothing. */
    private FailingScript run() {
        cutToFailure();
        int stage = 0;
        while (stage < Passes.STAGES.size() && hasRunsLeft()) {
            FailingScript before = best;
            Passes.STAGES.get(stage).forEach(this::sweep);
            stage = best.equals(before) ? stage + 1 : 0;
        }
        return best;
    }

    /** Goes backwards, since a step can often go only after the later ones that need it. */
    private void sweep(Pass pass) {
        int fromEnd = 0;
        while (fromEnd < draft.size() && hasRunsLeft()) {
            if (!acceptsAny(Passes.admissible(pass, draft, draft.last() - fromEnd))) {
                fromEnd++;
            }
        }
    }

    private boolean acceptsAny(Stream<Script> candidates) {
        boolean accepted = candidates.takeWhile(candidate -> hasRunsLeft()).anyMatch(this::accepts);
        if (accepted) {
            cutToFailure();
        }
        return accepted;
    }

    private void cutToFailure() {
        if (best.step() >= 0 && best.step() < best.script().steps().size() - 1) {
            acceptsAny(Stream.of(best.script().first(best.step() + 1)));
        }
        // Which of many keys shows the failure may change as others go.
        acceptsAny(Passes.about(best.keys(), best.script(), profile));
    }

    private boolean accepts(Script candidate) {
        Script unrolled = candidate.withSteps(Repeats.unrolled(candidate.steps()));
        if (!tried.add(unrolled)) {
            return false;
        }
        Optional<FailingScript> failing = test.apply(unrolled)
                .filter(found -> draft.isSimplifiedBy(
                        ScriptDraft.folding(found.script(), profile).script()));
        failing.ifPresent(found -> {
            best = found;
            draft = ScriptDraft.folding(found.script(), profile);
        });
        return failing.isPresent();
    }

    private boolean hasRunsLeft() {
        return tried.size() < maxRuns && !isDone.getAsBoolean();
    }
}
