package dev.xcheck.check;

import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Release;
import dev.xcheck.model.profile.ReleaseRanges;
import dev.xcheck.model.profile.UnconfirmedRule;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Script;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.Role;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * For a server that stores streams as Redis does, and shows all of one in XINFO STREAM FULL.
 *
 * @param isNewer whether its release is newer than any that was run, so that some differences are notices
 * @param fixed the defects that it does not have, and whose fix no server has been seen to have
 */
public record ExactFidelity(boolean clockRunsOn, boolean isNewer, Set<Quirk> fixed) implements Fidelity {

    /** For a release that the model covers, whose clock stands still within a step. */
    public static final ExactFidelity PLAIN = new ExactFidelity(false, false);

    public ExactFidelity(boolean clockRunsOn, boolean isNewer) {
        this(clockRunsOn, isNewer, Set.of());
    }

    @Override
    public String level() {
        return "exact";
    }

    @Override
    public boolean isRedisDerived() {
        return true;
    }

    @Override
    public Fidelity heldTo(Release release) {
        Set<Quirk> fixedUpstream = Stream.of(UnconfirmedRule.values())
                .filter(rule -> rule.source() == UnconfirmedRule.Source.UNRELEASED)
                .flatMap(rule -> rule.fixOf().stream())
                .filter(defect ->
                        Profile.covers(release.product()) && !defect.releases().contains(release))
                .collect(toUnmodifiableSet());
        return new ExactFidelity(clockRunsOn, !clockRunsOn && release.isNewerThanAnyRun(), fixedUpstream);
    }

    @Override
    public Fidelity havingFixed(Set<Quirk> defects) {
        return new ExactFidelity(
                clockRunsOn,
                isNewer,
                Stream.concat(fixed.stream(), defects.stream()).collect(toUnmodifiableSet()));
    }

    @Override
    public boolean doubts(UnconfirmedRule rule) {
        return (isNewer || rule.source() != UnconfirmedRule.Source.GUESS)
                && rule.fixOf().stream().allMatch(fixed::contains);
    }

    @Override
    public boolean isOwnStorage(Difference difference) {
        return isNewer
                && difference.field().equals("radix-tree-nodes")
                && difference.expected() instanceof Reply.Int
                && difference.actual() instanceof Reply.Int;
    }

    @Override
    public List<String> untested() {
        return clockRunsOn
                ? List.of("stored times, closer than the readings of TIME around a step: the clock runs on within it")
                : List.of();
    }

    @Override
    public boolean mayHaveDefectOf(ReleaseRanges affected, Release release) {
        return true;
    }

    /**
     * The error, in milliseconds, that a time may have after a step of this duration. A long script's queries omit some
     * stored times, which the model then knows only to within a step's duration.
     */
    public long slackAfter(long slack, long took, Script script) {
        return StateQueries.areCut(script) ? Math.max(clockRunsOn ? 1 : 0, Math.max(slack, took)) : 0;
    }

    /** The tolerance that covers the difference, if any. Fields that the model lacks are added to the notices. */
    public Optional<Tolerance> tolerance(LocatedDifference located, long slack, Set<String> notices) {
        if (isOwnStorage(located.difference())) {
            notices.add(located.command() + " counts radix-tree-nodes in another way");
            return Optional.of(Tolerance.NEWER_STORAGE);
        }
        Optional<String> addition = isNewer ? addition(located.command(), located.difference()) : Optional.empty();
        addition.ifPresent(notices::add);
        return addition.isPresent()
                ? Optional.of(Tolerance.NEWER_RELEASE)
                : Tolerance.RUNNING_CLOCK.when(located.difference().isOfTimeWithin(slack));
    }

    private static Optional<String> addition(String command, Difference difference) {
        if (difference.expected().equals(Difference.ABSENT)) {
            return Optional.of(command + " has the field " + Quoting.escape(difference.field()));
        }
        boolean bothListLines = !difference.expected().items().isEmpty()
                && !difference.actual().items().isEmpty();
        return command.endsWith(" HELP") && bothListLines
                ? Optional.of(command + " has another text")
                : Optional.empty();
    }

    /** The option that the server has accepted and the model does not know, if that is allowed. */
    public Optional<String> newOption(Step.Command command) {
        return Stream.of(Role.STRAY, Role.ID)
                .flatMap(role -> command.words(role).stream())
                .map(Bytes::keyword)
                .filter(word -> isNewer
                        && word.matches("[A-Z][A-Z_-]{2,}")
                        && !command.spec().options().contains(word))
                .findFirst();
    }
}
