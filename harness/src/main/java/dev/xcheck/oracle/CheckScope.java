package dev.xcheck.oracle;

import dev.xcheck.check.CheckKind;
import dev.xcheck.model.reply.Protocol;
import java.util.EnumSet;
import java.util.Set;

/**
 * What is generated and compared.
 *
 * @param named the checks that the user has asked for by name; empty for all that the server allows
 * @param only the names of the commands to generate; empty for all
 */
public record CheckScope(Set<CheckKind> named, Set<String> only, Set<String> skip, Set<Protocol> protocols) {

    public static final CheckScope EVERYTHING =
            new CheckScope(Set.of(), Set.of(), Set.of(), EnumSet.allOf(Protocol.class));

    public Set<CheckKind> checks() {
        return named.isEmpty() ? EnumSet.allOf(CheckKind.class) : named;
    }

    public CheckScope withChecks(Set<CheckKind> changed) {
        return new CheckScope(changed, only, skip, protocols);
    }
}
