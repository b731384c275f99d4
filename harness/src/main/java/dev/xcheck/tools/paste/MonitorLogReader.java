package dev.xcheck.tools.paste;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.tools.paste.ParsedCommand.Place;
import dev.xcheck.tools.paste.ReaderNotes.Reason;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the lines of MONITOR as if one client had sent them all, each transaction at the moment of its EXEC. */
final class MonitorLogReader {
    /** Whatever kept the log may have put its own words before each line. */
    private static final Pattern HEAD = Pattern.compile(
            "(?:[^\"]{0,100}?[\\s+])??(?<seconds>\\d{1,12})\\.(?<micros>\\d{6})\\s++\\[(?<database>\\d{1,9})\\s++(?<client>.{1,200}?)]\\s++(?=\")");

    private final ParsedCommands commands;
    private final ReaderNotes notes;
    private final Map<String, List<ParsedCommand>> transactions = new HashMap<>();
    private int held;
    private String client = "";

    MonitorLogReader(ParsedCommands commands, ReaderNotes notes) {
        this.commands = commands;
        this.notes = notes;
    }

    /** Takes the line if MONITOR wrote it. */
    boolean read(int line, String text) {
        Matcher head = HEAD.matcher(text);
        if (!head.lookingAt()) {
            return false;
        }
        // A Lua script's commands follow the EVAL of the client that ran it.
        client = head.group("client").equals("lua") ? client : head.group("client");
        long micros = Long.parseLong(head.group("seconds") + head.group("micros"));
        int database = Integer.parseInt(head.group("database"));
        try {
            take(new ParsedCommand(line, Place.STEPS, database, words(text.substring(head.end())), micros, null));
        } catch (IllegalArgumentException cutShort) {
            notes.add(Reason.UNFINISHED, line);
        }
        return true;
    }

    /** MONITOR quotes every word, so anything after the last quoted one is a remark. */
    private static List<Bytes> words(String text) {
        return text.endsWith("\"") && !text.contains("\" #")
                ? Quoting.split(new Bytes(text))
                : TypedLine.cut(text).words();
    }

    private void take(ParsedCommand command) {
        String name = command.words().get(0).keyword();
        List<ParsedCommand> open = transactions.get(client);
        if (name.equals("WATCH") || name.equals("UNWATCH") || name.equals("CLIENT")) {
            // With all clients as one, a watch would abort the transactions of others. The log has only what ran.
            notes.add(Reason.CONNECTION, command.line(), name);
        } else if (open == null && !name.equals("MULTI")) {
            commands.add(command);
        } else {
            ParsedCommands.checkCount(++held);
            List<ParsedCommand> transaction = transactions.computeIfAbsent(client, unused -> new ArrayList<>());
            transaction.add(command);
            if (name.equals("EXEC") || name.equals("DISCARD")) {
                transactions.remove(client);
                held -= transaction.size();
                transaction.forEach(commands::add);
            }
        }
    }

    void finish() {
        transactions.values().forEach(open -> open.forEach(command -> notes.add(Reason.UNFINISHED, command.line())));
    }
}
