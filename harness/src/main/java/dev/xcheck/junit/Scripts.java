package dev.xcheck.junit;

import dev.xcheck.cases.Corpus;
import dev.xcheck.check.Suppressions;
import dev.xcheck.generate.Generator;
import dev.xcheck.generate.builder.Plan;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Release;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.script.Capability;
import dev.xcheck.script.Script;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.shrink.passes.Passes;
import dev.xcheck.target.TriggerGuard;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.ShrinkingDistance;

/** xcheck's generator and shrink passes, for jqwik. */
public final class Scripts {
    private Scripts() {}

    /** Scripts for a named release, such as {@code redis-8.2}. */
    public static Arbitrary<Script> arbitrary(String profile) {
        return arbitrary(Profile.named(profile), List.of(Profile.release(profile)));
    }

    /** Scripts for this server, without what it does not allow: an external one keeps its node limits, for example. */
    public static Arbitrary<Script> arbitrary(StartedServer server) {
        return arbitrary(server.profile(), List.of(server.release()))
                .map(server::adapt)
                .filter(Optional::isPresent)
                .map(Optional::orElseThrow);
    }

    /**
     * Scripts of commands, in both protocols and with node limits of their own. None reloads or copies its data, or
     * holds a step that is known to damage a server beyond that script.
     */
    public static Arbitrary<Script> arbitrary(Profile profile) {
        return arbitrary(profile, Profile.lines());
    }

    private static Arbitrary<Script> arbitrary(Profile profile, List<Release> releases) {
        Plan plan = new Plan(
                profile,
                CommandSpecs.names(),
                EnumSet.allOf(Protocol.class),
                EnumSet.of(
                        Capability.RESP3,
                        Capability.CONFIG,
                        Capability.BLOCKING,
                        Capability.UNBLOCK,
                        Capability.EXACT_TIMES),
                Set.of(),
                false);
        TriggerGuard guard = TriggerGuard.againstCorruption(Corpus.bundled(), releases, profile);
        return Arbitraries.fromGenerator(random -> new Shrinking(
                guard.without(Generator.script(plan, random.nextLong(), 0), new Suppressions()), profile));
    }

    private record Shrinking(Script value, Profile profile) implements Shrinkable<Script> {
        @Override
        public Stream<Shrinkable<Script>> shrink() {
            return Passes.candidates(value, profile).map(simpler -> new Shrinking(simpler, profile));
        }

        @Override
        public ShrinkingDistance distance() {
            return ShrinkingDistance.of(value.steps().size());
        }
    }
}
