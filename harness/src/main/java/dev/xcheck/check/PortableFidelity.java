package dev.xcheck.check;

import static java.util.stream.Collectors.toMap;

import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Release;
import dev.xcheck.model.profile.ReleaseRanges;
import dev.xcheck.model.profile.UnconfirmedRule;
import dev.xcheck.script.Capability;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * For another implementation: state is read through ordinary commands, and layout and exact times are its own.
 *
 * @param wakeMillis how long it was seen to take to serve a blocked reader, since some look for entries on a timer
 * @param standard what the release does that it is held to, defects included
 */
public record PortableFidelity(long wakeMillis, Profile standard) implements Fidelity {
    public PortableFidelity() {
        this(0, new Profile(Set.of()));
    }

    @Override
    public Fidelity heldTo(Release release) {
        return new PortableFidelity(wakeMillis, Profile.of(release));
    }

    /** Where that release has a defect, a server may copy it, or mend it in a way of its own. */
    @Override
    public boolean doubts(UnconfirmedRule rule) {
        return Fidelity.super.doubts(rule) || rule.fixOf().filter(standard::has).isPresent();
    }

    @Override
    public String level() {
        return "portable";
    }

    @Override
    public boolean isRedisDerived() {
        return false;
    }

    @Override
    public Map<Capability, String> ruledOut() {
        return EnumSet.complementOf(EnumSet.of(
                        Capability.RESP3, Capability.BLOCKING, Capability.SCRIPTING, Capability.PROMPT_READS))
                .stream()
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
                "expiry, commands inside EVAL: at the portable level only fuzz generates them");
    }

    /** Another implementation would match some of Redis's defects by chance, for unrelated causes. */
    @Override
    public boolean mayHaveDefectOf(ReleaseRanges affected, Release release) {
        return affected.contains(release);
    }

    @Override
    public boolean isOwnStorage(Difference difference) {
        return difference.field().startsWith("radix-tree-");
    }
}
