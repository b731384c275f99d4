package dev.xcheck.check;

import static java.util.stream.Collectors.toMap;

import dev.xcheck.model.profile.Release;
import dev.xcheck.model.profile.ReleaseRanges;
import dev.xcheck.script.Capability;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;

/** For another implementation: state is read through ordinary commands, and layout and exact times are its own. */
public record PortableFidelity() implements Fidelity {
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
        return EnumSet.complementOf(EnumSet.of(Capability.RESP3, Capability.BLOCKING)).stream()
                .collect(toMap(capability -> capability, capability -> "not at the portable level"));
    }

    @Override
    public boolean runs(CheckKind check) {
        return check != CheckKind.INVARIANT;
    }

    @Override
    public List<String> untested() {
        return List.of("node layout, invariants: not at the portable level");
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
