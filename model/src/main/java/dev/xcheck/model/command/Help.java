package dev.xcheck.model.command;

import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Reply;

/** {@code XGROUP HELP} and {@code XINFO HELP}, as servers answer them. */
final class Help {
    private Help() {}

    static Reply xgroup(Arguments arguments, Context context) {
        return page(context, "XGROUP", """
                CREATE <key> <groupname> <id|$> [option]
                    Create a new consumer group. Options are:
                    * MKSTREAM
                      Create the empty stream if it does not exist.
                    * ENTRIESREAD entries_read
                      Set the group's entries_read counter (internal use).
                CREATECONSUMER <key> <groupname> <consumer>
                    Create a new consumer in the specified group.
                DELCONSUMER <key> <groupname> <consumer>
                    Remove the specified consumer.
                DESTROY <key> <groupname>
                    Remove the specified group.
                SETID <key> <groupname> <id|$> [ENTRIESREAD entries_read]
                    Set the current group ID and entries_read counter.
                """);
    }

    static Reply xinfo(Arguments arguments, Context context) {
        return page(context, "XINFO", """
                CONSUMERS <key> <groupname>
                    Show consumers of <groupname>.
                GROUPS <key>
                    Show the stream consumer groups.
                STREAM <key> [FULL [COUNT <count>]
                    Show information about the stream.
                """);
    }

    private static Reply page(Context context, String command, String subcommands) {
        String text = command + " <subcommand> [<arg> [value] [opt] ...]. Subcommands are:\n" + subcommands
                + (context.has(Quirk.HELP_SAYS_PRINTS) ? "HELP\n    Prints this help." : "HELP\n    Print this help.");
        return Replies.list(text.lines().toList(), Replies::status);
    }
}
