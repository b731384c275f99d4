package dev.xcheck.tools.paste;

import static java.util.regex.Pattern.DOTALL;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.tools.history.ReaderNotes;
import dev.xcheck.tools.history.ReaderNotes.Reason;
import dev.xcheck.tools.paste.ParsedCommand.Place;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads what a person typed at redis-cli or a shell, and what came back. */
final class TranscriptReader {
    private static final Pattern PROMPT = Pattern.compile(
            "(?:\\[?(?:\\d{4}-\\d\\d-\\d\\d[ T])?(?<hour>\\d\\d):(?<minute>\\d\\d):(?<second>\\d\\d)[\\d.,Z]*+]?\\s++)?"
                    + "(?:(?:redis|valkey) |not (?=connected))?"
                    + "(?<address>[\\w./:%@\\[\\]-]{1,200}?)(?:\\[(?<database>\\d{1,9})])?(?:\\(TX\\))?(?:(?<=:\\d{1,5}) )?>\\s*+");
    private static final Pattern REPLY = Pattern.compile("(?<items>(?:\\d{1,9}[)#~]\\s++)*+)"
            + "(?:\"|\\((?:integer|nil|null|error|empty|double|true|false|\\d)|(?:OK|QUEUED|PONG|none|stream|string)\\b"
            + "(?!\\s++\\w)|(?:ERR|NOGROUP|BUSYGROUP|WRONGTYPE|EXECABORT) |-?\\d++(?:-\\d++)?(?:$|\\s++[#</(]))");
    private static final Pattern ID = Pattern.compile("(?:(\\d{1,9})\\) )?\"?(\\d{1,18}-\\d{1,18})\\b");
    private static final Pattern REPEAT = Pattern.compile("(\\d{1,9})\\s++(.++)", DOTALL);
    private static final Pattern NAME = Pattern.compile("[A-Za-z][\\w.]*+(?:\\s|$)");
    private static final Pattern UPPER_CASE_NAME = Pattern.compile("[A-Z]{3,24}(?=\\s|$)");
    private static final Pattern ELLIPSIS = Pattern.compile("[(\\[<]?\\.{3}.*+", DOTALL);

    /** "Set up two groups" and the shell's "set -e" would pass for commands. */
    private static final Pattern NOT_FOR_REDIS = Pattern.compile("[A-WYZ][a-z]++\\s|set [-+]|exec\\s");

    private static final Pattern SLEEP = Pattern.compile("sleep (\\d{0,9}\\.?\\d{1,9})s?\\s*+(?:#.*+)?");

    private final LineInput input;
    private final ParsedCommands commands;
    private final ReaderNotes notes;

    /** Where the outermost numbers of the current reply end, or -1 before its first line. */
    private int outerColumn = -1;

    private int openLoops;

    /** Whether the last line of a reply was an item of a list, which an ellipsis may then stand for more of. */
    private boolean inList;

    TranscriptReader(LineInput input, ParsedCommands commands, ReaderNotes notes) {
        this.input = input;
        this.commands = commands;
        this.notes = notes;
    }

    /** Takes the line if it looks like a reply. The text is the line without its indentation. */
    boolean readReply(String line, String text) {
        Matcher reply = REPLY.matcher(text);
        if (!reply.lookingAt() || (text.contains("\" \"") && TypedLine.startsWithCommand(text))) {
            return false;
        }
        if (reply.group("items").contains("#")) {
            commands.speak(Protocol.RESP3);
        }
        inList = !reply.group("items").isEmpty();
        int column = line.indexOf(')');
        outerColumn = outerColumn < 0 ? column : outerColumn;
        Matcher id = ID.matcher(text);
        if (id.lookingAt() && id.group(1) == null) {
            commands.answered(id.group(2));
        } else if (id.lookingAt() && column == outerColumn) {
            commands.answered(Integer.parseInt(id.group(1)), id.group(2));
        }
        commands.replied(text);
        notes.add(Reason.REPLY, input.lineNumber());
        return true;
    }

    /**
     * Takes the line if it is a command: after a prompt, bare, or in a shell.
     *
     * @param marked whether a fence or a {@code >} sets the line apart from prose
     */
    boolean readCommand(String text, Place place, boolean marked) throws IOException {
        Matcher prompt = PROMPT.matcher(text);
        if (prompt.lookingAt() && !ShellLine.startsWithCall(text.substring(prompt.end()))) {
            followPrompt(prompt);
            readPrompted(text.substring(prompt.end()), place);
            return true;
        }
        if (TypedLine.startsWithCommand(text)) {
            return readBare(text, place, marked);
        }
        Matcher sleep = SLEEP.matcher(text);
        if (sleep.matches() && openLoops == 0) {
            add(Bytes.list("DEBUG", "SLEEP", sleep.group(1)), place);
            return true;
        }
        boolean found = ShellLine.mayBeOne(text) && readShell(continued(text), place);
        openLoops = ShellLine.loopsAfter(text, openLoops);
        return found;
    }

    /** Takes a span of inline code if it is a whole command, and not only the name of one. */
    boolean readInline(String code, Place place) {
        Matcher prompt = PROMPT.matcher(code);
        String text = prompt.lookingAt() ? code.substring(prompt.end()) : code;
        if (!TypedLine.startsWithCommand(text)) {
            return ShellLine.mayBeOne(text) && readShell(text, place);
        }
        Optional<TypedLine> typed = TypedLine.tryToRead(text)
                .filter(line ->
                        CommandRecognizer.isWhole(line.words()) || CommandRecognizer.hasPlaceholder(line.words()));
        typed.ifPresent(line -> add(line, place));
        return typed.isPresent();
    }

    /** Counts a line that nothing took. */
    void readOther(String text) {
        Matcher name = UPPER_CASE_NAME.matcher(text);
        boolean isComment = text.startsWith("#") || text.startsWith("//");
        Optional<List<Bytes>> embedded =
                isComment ? Optional.empty() : CommandRecognizer.embeddedIn(text, commands.isFenced());
        if (ELLIPSIS.matcher(text).matches()) {
            notes.add(inList ? Reason.REPLY : Reason.PLACEHOLDER, input.lineNumber());
        } else if (!isComment && CommandRecognizer.callsStreamCommand(text)) {
            notes.add(Reason.CALL, input.lineNumber());
        } else if (embedded.isPresent()) {
            commands.add(input.lineNumber(), Place.EMBEDDED, embedded.get());
        } else if (name.lookingAt() && !text.contains("`") && !TypedLine.startsWithCommand(text)) {
            commands.add(input.lineNumber(), Place.DOUBTFUL, Bytes.list(name.group()));
        } else {
            notes.add(isComment ? Reason.COMMENT : Reason.TEXT, input.lineNumber());
        }
    }

    /** Only a prompt with an address shows the database. */
    private void followPrompt(Matcher prompt) {
        if (prompt.group("hour") != null) {
            commands.typedAt(Stream.of("hour", "minute", "second")
                    .mapToLong(part -> Long.parseLong(prompt.group(part)))
                    .reduce(0, (larger, part) -> 60 * larger + part));
        }
        String database = prompt.group("database");
        if (database != null || prompt.group("address").contains(":")) {
            commands.select(database == null ? 0 : Integer.parseInt(database));
        }
    }

    private void readPrompted(String text, Place place) {
        Matcher repeat = REPEAT.matcher(text);
        boolean repeated = repeat.matches();
        String command = repeated ? repeat.group(2) : text;
        if (TypedLine.startsWithCommand(command)) {
            TypedLine typed = TypedLine.read(command);
            for (int left = repeated ? times(Integer.parseInt(repeat.group(1))) : 1; left > 0; left--) {
                add(typed, place);
            }
        } else if (NAME.matcher(command).lookingAt()) {
            add(List.of(new Bytes(command.split("\\s", 2)[0])), place);
        } else if (!command.isEmpty()) {
            readOther(command);
        }
    }

    private boolean readBare(String text, Place place, boolean marked) {
        Optional<TypedLine> typed = TypedLine.tryToRead(text);
        if (typed.isEmpty() && !text.contains("`") && TypedLine.isWholeBeforeQuote(text)) {
            typed = Optional.of(TypedLine.read(text));
        }
        if (typed.isEmpty()) {
            return false;
        }
        List<Bytes> words = typed.get().words();
        boolean sure = CommandRecognizer.isWhole(words);
        if (NOT_FOR_REDIS.matcher(text).lookingAt() || (!sure && text.contains("`"))) {
            return false;
        }
        add(typed.get(), sure || (marked && CommandRecognizer.isStreamCommand(words)) ? place : Place.DOUBTFUL);
        return true;
    }

    /** Joins the lines that a backslash continues. */
    private String continued(String first) throws IOException {
        StringBuilder joined = new StringBuilder(first);
        for (String next = first; next.endsWith("\\") && input.peek() >= 0; ) {
            joined.setLength(joined.length() - 1);
            next = Typography.plain(String.valueOf(input.line())).stripTrailing();
            joined.append(next.replaceFirst("^\\s*+>[> ]*+(?=[^/&])", " "));
            LineInput.checkLength(joined.length());
        }
        return joined.toString();
    }

    private boolean readShell(String text, Place place) {
        // A leading # is a comment, or else the prompt of root.
        boolean commented = text.startsWith("#");
        List<ShellLine.Call> calls = ShellLine.calls(commented ? text.substring(1) : text, openLoops > 0);
        for (ShellLine.Call call : calls) {
            commands.select(call.database());
            if (call.resp3()) {
                commands.speak(Protocol.RESP3);
            }
            for (int left = call.words().isEmpty() ? 0 : times(call.times()); left > 0; left--) {
                add(call.words(), commented ? Place.MENTION : place);
            }
        }
        return calls.stream().anyMatch(call -> !call.words().isEmpty());
    }

    private static int times(int asked) {
        ParsedCommands.checkCount(asked);
        return asked;
    }

    private void add(TypedLine typed, Place place) {
        if (typed.guessed()) {
            notes.add(Reason.REMARK, input.lineNumber());
        }
        List<Bytes> words = typed.words();
        int semicolon = words.indexOf(Bytes.of(";"));
        if (semicolon > 0 && StepTranslation.mayMatter(words.subList(semicolon + 1, words.size()))) {
            add(words.subList(0, semicolon), place);
            add(new TypedLine(words.subList(semicolon + 1, words.size()), true), place);
            return;
        }
        // Without a space before it, a semicolon could as well be a part of a value.
        if (IntStream.range(1, words.size())
                .anyMatch(at -> words.get(at - 1).chars().endsWith(";")
                        && StepTranslation.mayMatter(words.subList(at, words.size())))) {
            notes.add(Reason.REMARK, input.lineNumber());
        }
        add(words, place);
    }

    private void add(List<Bytes> words, Place place) {
        inList = false;
        outerColumn = -1;
        if (CommandRecognizer.hasPlaceholder(words)) {
            commands.skip();
            notes.add(Reason.PLACEHOLDER, input.lineNumber());
        } else {
            commands.add(input.lineNumber(), place, words);
        }
    }
}
