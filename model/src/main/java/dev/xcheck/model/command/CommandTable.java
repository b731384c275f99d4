package dev.xcheck.model.command;

import static dev.xcheck.model.command.Command.atLeast;
import static dev.xcheck.model.command.Command.exactly;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Bytes;
import java.util.List;
import java.util.Map;

/** The command table. */
final class CommandTable {
    private static final List<Command> TABLE = List.of(
            atLeast(5, "XADD", XAdd::run),
            atLeast(4, "XTRIM", XTrim::run),
            atLeast(3, "XDEL", XDel::run),
            atLeast(5, "XDELEX", XDelEx::run),
            atLeast(6, "XACKDEL", XAckDel::run),
            atLeast(3, "XSETID", XSetId::run),
            atLeast(2, "XCFGSET", XCfgSet::run),
            exactly(5, "XIDMPRECORD", XIdmpRecord::run),
            exactly(2, "XLEN", XLen::run),
            atLeast(4, "XRANGE", XRange::forward),
            atLeast(4, "XREVRANGE", XRange::backward),
            atLeast(4, "XREAD", XRead::run),
            atLeast(7, "XREADGROUP", XReadGroup::run),
            atLeast(4, "XACK", XAck::run),
            atLeast(7, "XNACK", XNack::run),
            atLeast(3, "XPENDING", XPending::run),
            atLeast(6, "XCLAIM", XClaim::run),
            atLeast(6, "XAUTOCLAIM", XAutoClaim::run),
            atLeast(5, "XGROUP|CREATE", XGroup::create),
            atLeast(5, "XGROUP|SETID", XGroup::setId),
            exactly(4, "XGROUP|DESTROY", XGroup::destroy),
            exactly(5, "XGROUP|CREATECONSUMER", XGroup::createConsumer),
            exactly(5, "XGROUP|DELCONSUMER", XGroup::deleteConsumer),
            exactly(2, "XGROUP|HELP", Help::xgroup),
            atLeast(3, "XINFO|STREAM", XInfoStream::run),
            exactly(3, "XINFO|GROUPS", XInfoGroups::run),
            exactly(4, "XINFO|CONSUMERS", XInfoConsumers::run),
            exactly(2, "XINFO|HELP", Help::xinfo),
            atLeast(2, "DEL", KeyCommands::del),
            atLeast(2, "UNLINK", KeyCommands::del),
            atLeast(3, "EXPIRE", Expiry.Unit.SECONDS::set),
            atLeast(3, "PEXPIRE", Expiry.Unit.MILLIS::set),
            atLeast(3, "EXPIREAT", Expiry.Unit.UNIX_SECONDS::set),
            atLeast(3, "PEXPIREAT", Expiry.Unit.UNIX_MILLIS::set),
            exactly(2, "TTL", Expiry.Unit.SECONDS::get),
            exactly(2, "PTTL", Expiry.Unit.MILLIS::get),
            exactly(2, "EXPIRETIME", Expiry.Unit.UNIX_SECONDS::get),
            exactly(2, "PEXPIRETIME", Expiry.Unit.UNIX_MILLIS::get),
            exactly(2, "PERSIST", Expiry::persist),
            atLeast(3, "EVAL", ScriptCall::run),
            atLeast(3, "FCALL", ScriptCall::run),
            atLeast(2, "EXISTS", KeyCommands::exists),
            exactly(2, "TYPE", KeyCommands::type),
            atLeast(3, "SET", KeyCommands::set),
            exactly(3, "RENAME", KeyCommands::rename),
            atLeast(3, "COPY", KeyCommands::copy),
            exactly(3, "MOVE", KeyCommands::move),
            atLeast(4, "BITOP", StoreCommands::bitOr),
            atLeast(3, "SUNIONSTORE", StoreCommands::union),
            exactly(2, "SELECT", DatabaseCommands::select),
            exactly(3, "SWAPDB", DatabaseCommands::swap),
            atLeast(1, "FLUSHDB", DatabaseCommands::flush),
            atLeast(1, "FLUSHALL", DatabaseCommands::flushAll),
            exactly(1, "MULTI", TransactionCommands::multi).neverQueued(),
            exactly(1, "EXEC", TransactionCommands::exec).neverQueued(),
            exactly(1, "DISCARD", TransactionCommands::discard).neverQueued(),
            atLeast(2, "WATCH", TransactionCommands::watch).neverQueued(),
            exactly(1, "UNWATCH", TransactionCommands::unwatch),
            atLeast(4, "CONFIG|SET", ConfigSet::run),
            atLeast(2, "DEBUG", DebugReload::run),
            atLeast(3, "CLIENT|UNBLOCK", ClientUnblock::run));

    private static final Map<String, Command> BY_NAME =
            TABLE.stream().filter(line -> !line.isSubcommand()).collect(toMap(Command::name, line -> line));

    private static final Map<String, Map<String, Command>> SUBCOMMANDS = TABLE.stream()
            .filter(Command::isSubcommand)
            .collect(groupingBy(
                    line -> line.name().split("\\|", 2)[0],
                    toMap(line -> line.name().split("\\|", 2)[1], line -> line)));

    private CommandTable() {}

    /** The command that the words name, whatever their number. Refuses an unknown one. */
    static Command find(List<Bytes> words, Context context) {
        String name = name(words.get(0));
        Map<String, Command> subcommands = SUBCOMMANDS.get(name);
        if (subcommands != null) {
            return findSubcommand(name, subcommands, words);
        }
        Command command = BY_NAME.get(name);
        if (command == null || !context.server().profile().knows(name)) {
            throw new CommandError(Errors.unknownCommand(words, context.has(Quirk.TERSE_UNKNOWN_COMMAND)));
        }
        return command;
    }

    private static Command findSubcommand(String parent, Map<String, Command> subcommands, List<Bytes> words) {
        if (words.size() == 1) {
            throw new CommandError(Errors.arity(parent));
        }
        Command command = subcommands.get(name(words.get(1)));
        if (command == null) {
            throw new CommandError(Errors.unknownSubcommand(words));
        }
        return command;
    }

    /** Unlike a keyword, a name does not end at a NUL byte. */
    private static String name(Bytes word) {
        String name = word.keyword();
        return name.length() == word.length() ? name : "";
    }
}
