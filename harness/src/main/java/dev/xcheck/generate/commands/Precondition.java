package dev.xcheck.generate.commands;

import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.builder.SwarmFeature;
import dev.xcheck.generate.values.ExistingIds;

/** The state that an action needs. It is mostly set up if missing; not always, as its absence needs testing too. */
public enum Precondition {
    NOTHING,
    STREAM,
    ENTRIES,
    GROUP,
    /** An entry that the group has yet to read. */
    UNREAD,
    PENDING,
    /** Three groups or more that are each done with most entries, and a record that dangles. */
    SHARED,
    /** A last ID in the future, so that automatic IDs do not depend on the clock. */
    IDEMPOTENCE;

    private static final int SHARED_ENTRIES = 5;
    private static final int SHARING_GROUPS = 3;

    public void meet(ScriptBuilder builder) {
        switch (this) {
            case NOTHING -> {}
            case STREAM -> stream(builder);
            case ENTRIES -> entries(builder);
            case GROUP -> group(builder);
            case UNREAD -> unread(builder);
            case PENDING -> pending(builder);
            case SHARED -> shared(builder);
            case IDEMPOTENCE -> IdempotentCommands.prepare(builder);
        }
    }

    private static void stream(ScriptBuilder builder) {
        Rng rng = builder.rng();
        if (builder.holdsStream() || rng.percent(builder.isSpareKey() ? 80 : 10)) {
            return;
        }
        if (builder.keyspace().values().containsKey(builder.key()) && rng.percent(50)) {
            builder.command("DEL", builder.key()).send();
        }
        if (rng.percent(20)) {
            GroupCommands.create(builder);
        } else {
            AddCommands.fill(builder, rng.between(1, builder.names().entries()));
        }
    }

    private static void entries(ScriptBuilder builder) {
        stream(builder);
        int lacking = builder.names().entries() - builder.stream().length();
        if (builder.holdsStream()
                && 2 * lacking > builder.names().entries()
                && builder.rng().percent(60)) {
            AddCommands.fill(builder, builder.rng().between(1, lacking));
        }
        if (builder.rng().shows(SwarmFeature.READ_FIRST)) {
            delivered(builder);
        }
    }

    private static void group(ScriptBuilder builder) {
        stream(builder);
        int groups = builder.stream().groups().size();
        if (builder.holdsStream()
                && groups < builder.names().groups().size()
                && builder.rng().percent(groups == 0 ? 92 : 25)) {
            GroupCommands.create(builder);
        }
    }

    private static void unread(ScriptBuilder builder) {
        group(builder);
        if (builder.group().isPresent()
                && builder.unread() == 0
                && builder.rng().percent(70)) {
            int lacking = builder.names().entries() - builder.stream().length();
            AddCommands.fill(builder, builder.rng().between(1, Math.max(2, lacking)));
        }
    }

    private static void pending(ScriptBuilder builder) {
        delivered(builder);
        if (builder.rng().shows(SwarmFeature.OWNERLESS)) {
            ClaimCommands.release(builder);
        }
        if (builder.rng().shows(SwarmFeature.DANGLING)) {
            dangle(builder);
        }
    }

    private static void shared(ScriptBuilder builder) {
        AddCommands.fill(builder, SHARED_ENTRIES - builder.stream().length());
        for (int lacking = SHARING_GROUPS - builder.stream().groups().size(); lacking > 0; lacking--) {
            GroupCommands.createAnother(builder);
        }
        GroupCommands.consume(builder);
        dangle(builder);
    }

    private static void dangle(ScriptBuilder builder) {
        builder.rng()
                .any(builder.pending().keySet())
                .filter(builder.stream().entries()::containsKey)
                .ifPresent(id -> builder.command("XDEL", builder.key(), ExistingIds.noted(builder, id))
                        .send());
    }

    private static void delivered(ScriptBuilder builder) {
        group(builder);
        if (builder.holdsStream()
                && builder.pending().isEmpty()
                && builder.rng().shows(SwarmFeature.FAN_OUT)) {
            unread(builder);
            GroupCommands.fanOut(builder);
        }
        if (builder.group().isPresent()
                && builder.pending().size() < 2
                && builder.rng().percent(builder.pending().isEmpty() ? 80 : 30)) {
            unread(builder);
            ReadCommands.readNew(builder);
        }
    }
}
