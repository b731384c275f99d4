package dev.xcheck.tools.paste;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.tools.history.ReaderNotes;
import dev.xcheck.tools.history.ReaderNotes.Reason;
import dev.xcheck.tools.history.Source;
import dev.xcheck.tools.paste.ParsedCommand.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the lines of MONITOR. Each transaction stands at its EXEC, and the commands of a Lua script become one too. */
final class MonitorLogReader {
    /** Whatever kept the log may have put its own words before each line. */
    private static final Pattern HEAD = Pattern.compile(
            "(?:[^\"]{0,100}?[\\s+])??(?<seconds>\\d{1,12})\\.(?<micros>\\d{6})\\s++\\[(?<database>\\d{1,9})\\s++(?<client>.{1,200}?)]\\s++(?=\")");

    private final ParsedCommands commands;
    private final ReaderNotes notes;
    private final Map<String, List<ParsedCommand>> transactions = new HashMap<>();
    private final List<ParsedCommand> inScript = new ArrayList<>();
    private int held;
    private Source.Logged last = Source.Logged.UNTIMED;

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
        // A script's commands follow the EVAL of the client that ran it, and the server's clock stands still for them.
        boolean lua = head.group("client").equals("lua");
        long micros = Long.parseLong(head.group("seconds") + head.group("micros"));
        if (!lua) {
            endScript();
        }
        if (!lua || last.micros() == 0) {
            last = new Source.Logged(
                    head.group("client"),
                    micros,
                    transactions.containsKey(head.group("client")) ? last.previousMicros() : last.micros());
        }
        try {
            ParsedCommand command = new ParsedCommand(
                    Place.STEPS,
                    0,
                    Integer.parseInt(head.group("database")),
                    words(text.substring(head.end())),
                    Source.at(line, last));
            if (lua && StepTranslation.mayMatter(command.words()) && !transactions.containsKey(last.connection())) {
                ParsedCommands.checkCount(inScript.size() + 1);
                inScript.add(command);
            } else {
                take(command);
            }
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

    /** Blocked readers are served only once a script has ended. */
    private void endScript() {
        if (inScript.stream().filter(ParsedCommand::isStreamCommand).count() > 1) {
            ParsedCommand first = inScript.get(0);
            inScript.add(0, new ParsedCommand(Place.STEPS, 0, first.database(), Bytes.list("MULTI"), first.source()));
            inScript.add(new ParsedCommand(Place.STEPS, 0, first.database(), Bytes.list("EXEC"), first.source()));
        }
        inScript.forEach(commands::add);
        inScript.clear();
    }

    private void take(ParsedCommand command) {
        String name = command.words().get(0).keyword();
        String client = last.connection();
        List<ParsedCommand> open = transactions.get(client);
        if (name.equals("WATCH")
                || name.equals("UNWATCH")
                || name.equals("CLIENT")) { // The log has only the commands that ran, so a watch decides nothing.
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
        endScript();
        transactions.values().forEach(open -> open.forEach(command -> notes.add(Reason.UNFINISHED, command.line())));
    }
}
