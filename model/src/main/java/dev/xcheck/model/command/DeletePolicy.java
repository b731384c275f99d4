package dev.xcheck.model.command;

import dev.xcheck.model.state.Mark;
import org.jspecify.annotations.Nullable;

/** What removing an entry does about the groups that still refer to it. */
enum DeletePolicy {
    /** Their pending records are left to dangle. */
    KEEPREF,
    /** Their pending records go too. */
    DELREF,
    /** The entry stays. */
    ACKED;

    /** Steps over a policy word if one comes next. */
    static @Nullable DeletePolicy accept(Arguments arguments) {
        for (DeletePolicy policy : values()) {
            if (arguments.accept(policy.name())) {
                return policy;
            }
        }
        return null;
    }

    /** This policy's cell in a row of a table. */
    Mark pick(Mark keepref, Mark delref, Mark acked) {
        return switch (this) {
            case KEEPREF -> keepref;
            case DELREF -> delref;
            case ACKED -> acked;
        };
    }
}
