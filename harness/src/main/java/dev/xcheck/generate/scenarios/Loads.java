package dev.xcheck.generate.scenarios;

import dev.xcheck.generate.builder.Plan;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Capability;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Step;
import java.util.ArrayList;
import java.util.List;

/** The ways of having a server build a stream anew from a copy, as far as a plan allows them. */
final class Loads {
    private Loads() {}

    /** Those that load every key. */
    static List<List<Step>> ofServer(Plan plan) {
        List<List<Step>> loads = new ArrayList<>();
        if (plan.can(RoundTrip.RELOAD)) {
            loads.add(List.of(new Step.Reload()));
        }
        if (plan.can(RoundTrip.FAILOVER)) {
            loads.add(List.of(new Step.Failover()));
            loads.add(List.of(new Step.JoinReplica(), new Step.Failover()));
        }
        if (plan.can(RoundTrip.RELOAD) && plan.can(Capability.RESTART)) {
            loads.add(List.of(new Step.Restart()));
        }
        if (plan.can(RoundTrip.KILL) && plan.can(Capability.RESTART)) {
            loads.add(List.of(new Step.Kill()));
        }
        return loads;
    }

    /** Restores, copies or renames the selected key, or leaves it alone, by turns. Selects the key that results. */
    static void ofKey(ScriptBuilder builder, int turn) {
        Bytes key = builder.key();
        Bytes group = builder.groupName();
        Bytes other = new Bytes(key.chars() + "t");
        switch (turn % 4) {
            case 1 -> builder.send("RENAME", key, other);
            case 2 -> builder.send("COPY", key, other);
            case 3 -> {
                if (builder.plan().can(RoundTrip.RESTORE)) {
                    builder.append(new Step.Restore(key));
                }
            }
            default -> {}
        }
        builder.selectKey(builder.keyspace().stream(other).isPresent() ? other : key);
        builder.selectGroup(group);
    }
}
