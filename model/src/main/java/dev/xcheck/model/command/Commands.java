package dev.xcheck.model.command;

import static dev.xcheck.model.command.Command.atLeast;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.xcheck.model.reply.Bytes;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The command table. */
final class Commands {
    private static final List<Command> TABLE = List.of(
            atLeast(5, "XADD", XAdd::run),
            atLeast(4, "XRANGE", XRange::forward),
            atLeast(4, "XREVRANGE", XRange::backward));

    private static final Map<String, Command> BY_NAME = TABLE.stream().collect(toMap(Command::name, line -> line));

    private static final Set<String> WITH_SUBCOMMANDS = BY_NAME.keySet().stream()
            .filter(name -> name.contains("|"))
            .map(name -> name.substring(0, name.indexOf('|')))
            .collect(toSet());

    private Commands() {}

    /** The command that the words name, whatever their number. Refuses an unknown one. */
    static Command find(List<Bytes> words, Context context) {
        String name = name(words.get(0));
        if (WITH_SUBCOMMANDS.contains(name)) {
            return findSubcommand(name, words);
        }
        Command command = BY_NAME.get(name);
        if (command == null || (command.feature() != null && !context.has(command.feature()))) {
            throw new Refusal(Errors.unknownCommand(words));
        }
        return command;
    }

    private static Command findSubcommand(String parent, List<Bytes> words) {
        if (words.size() == 1) {
            throw new Refusal(Errors.arity(parent));
        }
        Command command = BY_NAME.get(parent + "|" + name(words.get(1)));
        if (command == null) {
            throw new Refusal(Errors.unknownSubcommand(words));
        }
        return command;
    }

    /** Unlike a keyword, a name does not end at a NUL byte; and a subcommand cannot be named in one word. */
    private static String name(Bytes word) {
        String name = word.keyword();
        return name.length() == word.length() && !name.contains("|") ? name : "";
    }
}
