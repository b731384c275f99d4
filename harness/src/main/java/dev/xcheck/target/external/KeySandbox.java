package dev.xcheck.target.external;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.BadInputException;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import dev.xcheck.target.NoServerException;
import dev.xcheck.target.resp.Connection;
import dev.xcheck.target.resp.ServerFaultException;
import dev.xcheck.text.TextFormat;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Filters one connection to an external server: adds the key prefix to commands, and removes it from replies. It passes
 * only commands known to be harmless, xcheck's own included, so no mistake elsewhere can reach the owner's data.
 */
final class KeySandbox implements Connection.Filter {
    /** xcheck's own commands, beyond the command table. */
    private static final Set<String> KEYLESS =
            Set.of("PING", "TIME", "HELLO", "INFO", "CLIENT ID", "CLIENT LIST", "CONFIG GET", "DEBUG RELOAD");

    private static final Set<String> KEY_FIRST = Set.of("DUMP", "RESTORE");

    /** Error codes about the server's condition, such as LOADING, which say nothing about its streams. */
    private static final Set<String> OUT_OF_SERVICE = Set.copyOf(TextFormat.words(
            "ASK BUSY CLUSTERDOWN LOADING MASTERDOWN MISCONF MOVED NOAUTH NOREPLICAS OOM READONLY TRYAGAIN"));

    /**
     * The rules for all connections to one server.
     *
     * @param barred commands that affect the whole server, and that the owner has not allowed
     * @param permitted commands that the server's ACL is known to have allowed
     * @param named is told each key before it is sent
     */
    record Rules(String source, KeyPrefix prefix, Set<String> barred, Set<String> permitted, Consumer<Bytes> named) {
        /** Puts the connection under these rules. */
        Connection guard(Connection connection) {
            connection.filter(new KeySandbox(this));
            return connection;
        }
    }

    private record Sent(String name, List<Bytes> written, List<Bytes> prefixed) {}

    private final Rules rules;
    private final Queue<Sent> unanswered = new ArrayDeque<>();

    KeySandbox(Rules rules) {
        this.rules = rules;
    }

    @Override
    public List<Bytes> outgoing(List<Bytes> words) {
        Step.Command command = new Step.Command(0, words);
        String name = name(command);
        boolean own = KEYLESS.contains(name) || KEY_FIRST.contains(name);
        Optional<String> objection = rules.barred().contains(name)
                ? Optional.of(name + " is not sent to this lent server")
                : UnsafeCommand.of(command).filter(harm -> !own).map(UnsafeCommand::reason);
        if (objection.isPresent()) {
            throw new BadInputException(objection.get());
        }
        List<Bytes> prefixed = new ArrayList<>(words);
        List<Role> roles = CommandSpecs.roles(words);
        for (int i = 1; i < words.size(); i++) {
            if (roles.get(i) == Role.KEY || (i == 1 && KEY_FIRST.contains(name))) {
                rules.named().accept(words.get(i));
                prefixed.set(i, rules.prefix().before(words.get(i)));
            }
        }
        unanswered.add(new Sent(name, words, prefixed));
        return prefixed;
    }

    private static String name(Step.Command command) {
        String name = command.name();
        String both =
                command.words().size() > 1 ? name + " " + command.words().get(1).keyword() : name;
        return KEYLESS.contains(both) ? both : name;
    }

    @Override
    public Reply incoming(Reply reply) {
        Sent sent = unanswered.poll();
        if (sent == null) {
            return reply;
        }
        Reply plain = rules.prefix().removeFrom(reply, sent.written(), sent.prefixed());
        if (plain instanceof Reply.Failure failure) {
            String code = failure.code();
            if (OUT_OF_SERVICE.contains(code)
                    || (code.equals("NOPERM") && rules.permitted().contains(sent.name()))) {
                throw new NoServerException("the " + rules.source() + " cannot be checked now: it answers "
                        + sent.name() + " with " + ServerFaultException.quote(failure));
            }
        }
        return plain;
    }
}
