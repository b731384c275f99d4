package dev.xcheck.check;

import static java.util.stream.Collectors.toMap;

import dev.xcheck.model.profile.Release;
import dev.xcheck.model.profile.ReleaseRanges;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Capability;
import dev.xcheck.script.PortableStateQueries;
import dev.xcheck.script.Script;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Step;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** For another implementation: state is read through ordinary commands, and layout and exact times are its own. */
public record PortableFidelity() implements Fidelity {

    /**
     * Counters that only rare commands read. Checking on past a wrong one risks a second finding about it, but
     * otherwise a server that always gets it wrong would end most scripts.
     */
    private static final Map<String, Set<String>> SELDOM_READ = Map.of(
            "max-deleted-entry-id",
            Set.of("max-deleted-entry-id", "entries-read", "lag"),
            "delivery-count",
            Set.of("delivery-count"));

    @Override
    public String level() {
        return "portable";
    }

    @Override
    public boolean isRedisDerived() {
        return false;
    }

    @Override
    public boolean clockRunsOn() {
        return true;
    }

    @Override
    public List<List<List<Bytes>>> stateQueries(Script script) {
        return StateQueries.of(script, new PortableStateQueries());
    }

    @Override
    public Map<Capability, String> ruledOut() {
        return EnumSet.complementOf(EnumSet.of(Capability.RESP3, Capability.BLOCKING)).stream()
                .collect(toMap(capability -> capability, capability -> "not at the portable level"));
    }

    @Override
    public boolean runs(CheckKind check) {
        return check != CheckKind.INVARIANT;
    }

    @Override
    public List<String> untested() {
        return List.of(
                "node layout, invariants: not at the portable level",
                "idle times, closer than the time that their script has taken: not at the portable level");
    }

    /** Another implementation would match some of Redis's defects by chance, for unrelated causes. */
    @Override
    public boolean mayHaveDefectOf(ReleaseRanges affected, Release release) {
        return affected.contains(release);
    }

    @Override
    public boolean restsOnElapsedTime(Signature signature) {
        return signature.isLate() || signature.isAboutTime();
    }

    /** The portable queries show idle times and not timestamps, so the error can add up over a script. */
    @Override
    public long slackAfter(long slack, long took, Script script) {
        return Math.max(1, slack) + took;
    }

    @Override
    public Optional<Tolerance> tolerance(LocatedDifference located, long slack, Set<String> notices) {
        return Tolerance.OWN_LAYOUT
                .when(isOwnStorage(located.difference()))
                .or(() -> Tolerance.OWN_CLOCK.when(located.difference().isOfTimeWithin(slack)));
    }

    /** The portable queries name keys and groups that may not exist, and use commands that the server may lack. */
    @Override
    public boolean isOwnStorage(Difference difference) {
        return difference.field().startsWith("radix-tree-");
    }

    @Override
    public Optional<Tolerance> ofWholeQuery(Reply expected, Reply actual) {
        boolean showsNothing =
                actual instanceof Reply.Failure || actual instanceof Reply.Nil || actual.equals(Reply.Array.of());
        return Tolerance.UNANSWERED_QUERY.when(
                (expected instanceof Reply.Failure && showsNothing) || UnsupportedError.isSaidBy(actual));
    }

    @Override
    public Optional<Set<String>> spoiledBy(String field) {
        return InfoFields.spoiledBy(field).or(() -> Optional.ofNullable(SELDOM_READ.get(field)));
    }

    @Override
    public boolean dependsOnLayout(Step step) {
        return step instanceof Step.Command command
                && command.name().matches("XADD|XTRIM")
                && (command.has("~") || command.has("ACKED"));
    }
}
