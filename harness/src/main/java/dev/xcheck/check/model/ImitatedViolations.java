package dev.xcheck.check.model;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;

import dev.xcheck.check.ExecutedCommands;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Suppressions;
import dev.xcheck.check.Tolerance;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.Trace;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Filters out the invariant violations that are caused by a defect which the model imitates. */
public final class ImitatedViolations {
    private final Trace trace;
    private final LikeliestRun withDefects;
    private final LikeliestRun intended;

    private ImitatedViolations(Trace trace, Profile profile) {
        this.trace = trace;
        this.withDefects = new LikeliestRun(trace, profile);
        this.intended = new LikeliestRun(trace, profile.withoutDefects());
    }

    /** The remaining violations. They must be given in step order. The defects are reported under their own names. */
    public static List<Mismatch> without(List<Mismatch> violations, Trace trace, Profile profile, Suppressions log) {
        ImitatedViolations imitated = new ImitatedViolations(trace, profile);
        Map<Boolean, List<Mismatch>> byCause = violations.stream().collect(partitioningBy(imitated::accountsFor));
        requireNonNull(byCause.get(true))
                .forEach(violation -> log.tolerate(Tolerance.IMITATED_DEFECT, trace.script(), violation.step()));
        return requireNonNull(byCause.get(false));
    }

    /**
     * Whether the model has the same wrong value with the profile's defects, and a different dump without them. If it
     * refuses other steps on that key without them, it has run another script, and an equal dump is chance.
     */
    private boolean accountsFor(Mismatch violation) {
        List<Bytes> query = violation.evidence().query();
        ReplyPath path = violation.evidence().path();
        Optional<Reply> actual = trace.exchanges().get(violation.step()).state().stream()
                .filter(observation -> observation.query().equals(query))
                .findFirst()
                .flatMap(observation -> path.in(observation.reply()));
        if (actual.isEmpty()) {
            return false;
        }
        Reply imitated = withDefects.readAfter(violation.step(), query);
        return actual.equals(path.in(imitated))
                && !(imitated.equals(intended.readAfter(violation.step(), query)) && !followsFromRefusal(violation));
    }

    /** Whether only one of the two models has refused a step on its key, or on one that was renamed or copied to it. */
    private boolean followsFromRefusal(Mismatch violation) {
        return IntStream.rangeClosed(0, violation.step())
                .filter(step -> withDefects.hasRefused(step) != intended.hasRefused(step))
                .anyMatch(step -> ExecutedCommands.of(trace)
                        .spread(trace.script().steps().get(step).keys(), step, violation.step())
                        .contains(violation.evidence().key()));
    }
}
