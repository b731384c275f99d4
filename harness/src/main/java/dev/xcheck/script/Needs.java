package dev.xcheck.script;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** Works out what a script needs of a target. */
public final class Needs {
    private Needs() {}

    public static Set<Ability> of(Script script) {
        Set<Ability> needs = EnumSet.noneOf(Ability.class);
        if (script.protocol() == Protocol.RESP3) {
            needs.add(Ability.RESP3);
        }
        script.settings().config().keySet().forEach(name -> needs.add(toSet(name)));
        script.settings().endings().forEach(route -> needs.add(of(route)));
        Transactions transactions = new Transactions();
        for (Step step : script.steps()) {
            if (step instanceof Step.Command command) {
                addFor(command, transactions.isOpen(command.client()), needs);
            } else if (step instanceof Step.Reload) {
                needs.add(Ability.RELOAD);
            } else if (step instanceof Step.Restart) {
                needs.add(Ability.RESTART);
            } else if (step instanceof Step.Restore) {
                needs.add(Ability.RESTORE);
            } else if (step instanceof Step.JoinReplica) {
                needs.add(Ability.REPLICA);
            }
            transactions.follow(step);
        }
        return needs;
    }

    public static Ability of(Route route) {
        return switch (route) {
            case RELOAD -> Ability.RELOAD;
            case RESTORE -> Ability.RESTORE;
            case REPLICA -> Ability.REPLICA;
            case AOF, REWRITE -> Ability.AOF;
        };
    }

    private static void addFor(Step.Command command, boolean queued, Set<Ability> needs) {
        String name = command.name();
        if (name.equals("CONFIG SET")) {
            for (Bytes parameter : command.words(Role.SETTING)) {
                needs.add(toSet(parameter.chars().toLowerCase(Locale.ROOT)));
            }
        } else if (name.equals("CLIENT UNBLOCK") || (!queued && command.mayBlock())) {
            needs.add(Ability.BLOCKING);
        }
    }

    private static Ability toSet(String parameter) {
        if (parameter.contains("defrag")) {
            return Ability.DEFRAG;
        }
        return parameter.equals(Settings.RDB_PREAMBLE) ? Ability.AOF : Ability.CONFIG;
    }
}
