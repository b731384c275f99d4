package dev.xcheck.script;

import dev.xcheck.model.call.Lua;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.script.syntax.Role;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** Works out what a script needs of a target. */
public final class RequiredCapabilities {
    private RequiredCapabilities() {}

    public static Set<Capability> of(Script script) {
        Set<Capability> needs = EnumSet.noneOf(Capability.class);
        if (script.protocol() == Protocol.RESP3) {
            needs.add(Capability.RESP3);
        }
        script.settings().config().keySet().forEach(name -> needs.add(toSet(name)));
        script.settings().finalChecks().forEach(roundTrip -> needs.add(of(roundTrip)));
        TransactionTracker transactions = new TransactionTracker();
        for (Step step : script.steps()) {
            if (step instanceof Step.Command command) {
                addFor(command, transactions.isOpen(command.client()), needs);
            } else if (step instanceof Step.JoinReplica) {
                needs.add(Capability.REPLICA);
            } else if (step instanceof Step.Restart) {
                needs.add(Capability.RESTART);
            } else {
                step.roundTrip().ifPresent(roundTrip -> needs.add(of(roundTrip)));
            }
            transactions.follow(step);
        }
        return needs;
    }

    public static Capability of(RoundTrip roundTrip) {
        return switch (roundTrip) {
            case RELOAD -> Capability.RELOAD;
            case RESTORE -> Capability.RESTORE;
            case REPLICA, FAILOVER -> Capability.REPLICA;
            case AOF, REWRITE, KILL -> Capability.AOF;
            case MIGRATE -> Capability.CLUSTER;
            case ATOMIC_MIGRATE -> Capability.ATOMIC_MIGRATION;
        };
    }

    private static void addFor(Step.Command command, boolean queued, Set<Capability> needs) {
        String name = command.name();
        if (command.usesDatabases()) {
            needs.add(Capability.DATABASES);
        }
        if (command.isScripted()) {
            needs.add(command.lua().get() == Lua.EVAL ? Capability.SCRIPTING : Capability.FUNCTIONS);
        } else if (name.equals("CONFIG SET")) {
            for (Bytes parameter : command.words(Role.SETTING)) {
                needs.add(toSet(parameter.chars().toLowerCase(Locale.ROOT)));
            }
        } else if (name.equals("CLIENT UNBLOCK")) {
            needs.addAll(Set.of(Capability.BLOCKING, Capability.UNBLOCK));
        } else if (!queued && command.mayBlock()) {
            needs.add(Capability.BLOCKING);
        }
    }

    private static Capability toSet(String parameter) {
        if (parameter.contains("defrag")) {
            return Capability.DEFRAG;
        }
        return parameter.equals(Settings.RDB_PREAMBLE) ? Capability.AOF : Capability.CONFIG;
    }
}
