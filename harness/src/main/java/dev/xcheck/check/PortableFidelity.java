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

/** For another implementation. Its state is read through ordinary commands, and its layout and clock are its own. */
public record PortableFidelity() implements Fidelity {

    /**
     * Counters that only a rare command reads. To go on past one risks a second finding about it, which is worth it on
     * a server that gets the counter wrong in most scripts.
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

    /** It would match some of Redis's defects by chance, for causes of its own. */
    @Override
    public boolean mayHaveDefectOf(ReleaseRanges affected, Release release) {
        return affected.contains(release);
    }

    @Override
    public boolean restsOnElapsedTime(Signature signature) {
        return signature.isLate() || signature.isAboutTime();
    }

    /** Its queries show idle times, and not the times that those count from, so an error can build up over a script. */
    @Override
    public long slackAfter(long slack, long took, Script script) {
        return Math.max(1, slack) + took;
    }

    @Override
    public Optional<Tolerance> tolerance(LocatedDifference located, long slack, Set<String> notices) {
        return Tolerance.OWN_LAYOUT
                .when(located.field().startsWith("radix-tree-"))
                .or(() -> Tolerance.OWN_CLOCK.when(located.difference().isOfTimeWithin(slack)));
    }

    /** Its queries ask about keys and groups that may not exist, and through commands that it may lack. */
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
