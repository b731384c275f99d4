package dev.xcheck.report.export;

import dev.xcheck.finding.Case;
import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Names;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.report.export.Action.Verb;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What every export does, in no format's syntax: delete the script's keys, act, and then test the claims.
 *
 * @param deletion the command that removes every key that the actions write
 * @param claims none for a crash or a hang, where it is enough that the server still answers
 */
record Plan(Case stored, List<Bytes> deletion, List<Action> actions, List<Claim> claims) {
    /** For a server that may hold other data. The braces keep the keys in one slot of a cluster. */
    static final String OWN_KEYS = "{xcheck-repro}";

    /** @param prefix goes before every key; claims are about replies from which it has been taken off again */
    static Plan of(Case stored, Profile profile, String prefix) {
        if (stored.check().equals(Optional.of(CheckKind.UPGRADE))) {
            throw new Inexpressible("it takes two releases to show", "use xcheck replay with --against");
        }
        Schedule schedule = new Schedule(stored, prefix);
        return new Plan(stored, schedule.deletion(), schedule.actions(), Claims.of(stored, profile, schedule));
    }

    static boolean isFault(Case stored) {
        return stored.check()
                .filter(Set.of(CheckKind.CRASH, CheckKind.HANG)::contains)
                .isPresent();
    }

    /** The sections of a template that this plan needs. */
    Set<String> flags() {
        Set<String> flags = new HashSet<>();
        actions.forEach(action -> flags.add(Names.of(action.verb())));
        claims.forEach(claim -> flags.add(claim.function()));
        flags.add(Names.of(stored.script().protocol()));
        if (isFault(stored)) {
            flags.add("fault");
        }
        return flags;
    }

    boolean does(Verb verb) {
        return actions.stream().anyMatch(action -> action.verb() == verb);
    }

    /** The parameters to put back afterwards. */
    List<String> parameters() {
        return firstArguments(Verb.CONFIGURE).stream().distinct().toList();
    }

    /** The milliseconds that the script itself spends waiting. */
    String waited() {
        return Long.toString(
                firstArguments(Verb.PAUSE).stream().mapToLong(Long::parseLong).sum());
    }

    private List<String> firstArguments(Verb verb) {
        return actions.stream()
                .filter(action -> action.verb() == verb)
                .map(action -> action.arguments().get(0).toString())
                .toList();
    }
}
