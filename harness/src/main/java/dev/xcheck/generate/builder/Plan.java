package dev.xcheck.generate.builder;

import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.script.Capability;
import dev.xcheck.script.RequiredCapabilities;
import dev.xcheck.script.RoundTrip;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What scripts may hold.
 *
 * @param profile the behaviour to generate against
 * @param commands the commands that may appear
 * @param capabilities all that a script may need of its target
 * @param roundTrips the ways of copying data to sample, as far as the capabilities allow
 * @param liveClock whether a few scripts may take a course that depends on the real clock
 * @param portable whether they are for another implementation, where a dump costs far more and few scripts are run
 */
public record Plan(
        Profile profile,
        Set<String> commands,
        Set<Protocol> protocols,
        Set<Capability> capabilities,
        Set<RoundTrip> roundTrips,
        boolean liveClock,
        boolean portable) {
    public Plan {
        commands = Set.copyOf(commands);
        protocols = Set.copyOf(protocols);
        capabilities = Set.copyOf(capabilities);
        roundTrips = Set.copyOf(roundTrips);
        if (!protocols.contains(Protocol.RESP2)
                && !(protocols.contains(Protocol.RESP3) && capabilities.contains(Capability.RESP3))) {
            throw new IllegalArgumentException("a plan needs a protocol that the target speaks");
        }
    }

    public Plan(
            Profile profile,
            Set<String> commands,
            Set<Protocol> protocols,
            Set<Capability> capabilities,
            Set<RoundTrip> roundTrips,
            boolean liveClock) {
        this(profile, commands, protocols, capabilities, roundTrips, liveClock, false);
    }

    public boolean can(Capability capability) {
        return capabilities.contains(capability);
    }

    public Plan without(Capability... lacking) {
        Set<Capability> left = new HashSet<>(capabilities);
        left.removeAll(List.of(lacking));
        return new Plan(profile, commands, protocols, left, roundTrips, liveClock, portable);
    }

    /** Whether scripts may copy their data in this way. */
    public boolean can(RoundTrip roundTrip) {
        return roundTrips.contains(roundTrip) && can(RequiredCapabilities.of(roundTrip));
    }

    public boolean has(Feature feature) {
        return profile.has(feature);
    }

    public boolean allows(String command) {
        return commands.contains(command)
                && profile.knows(command)
                && switch (command) {
                    case "CONFIG SET" -> can(Capability.CONFIG);
                    case "CLIENT UNBLOCK" -> can(Capability.BLOCKING) && can(Capability.UNBLOCK);
                    case "SELECT", "MOVE", "SWAPDB", "FLUSHDB", "BITOP", "SUNIONSTORE" -> can(Capability.DATABASES);
                    default -> true;
                };
    }
}
