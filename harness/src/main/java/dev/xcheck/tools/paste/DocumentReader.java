package dev.xcheck.tools.paste;

import static java.util.regex.Pattern.CASE_INSENSITIVE;
import static java.util.regex.Pattern.DOTALL;

import dev.xcheck.tools.history.ReaderNotes;
import dev.xcheck.tools.history.ReaderNotes.Reason;
import dev.xcheck.tools.paste.ParsedCommand.Place;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the input line by line, strips Markdown, and hands each line to the reader for its form. */
final class DocumentReader {
    private static final Pattern NOT_TEXT = Pattern.compile("\\xff\\xfe|\\xfe\\xff|.?\\x00", DOTALL);
    private static final Pattern FENCE = Pattern.compile("(?:`{3,}+|~{3,}+)[^`]*+");
    private static final Pattern INDENT = Pattern.compile("[\\s>]*+(?:\\$\\s++)?");
    private static final Pattern BULLET = Pattern.compile("(?:(?i:step )?\\d{1,6}[.):]|[-*+])\\s++(?:\\[[ xX]]\\s++)?");
    private static final Pattern HEADING = Pattern.compile("#++\\s.*+|\\*\\*[^*]++\\*\\*:?|[\\w ]++:", DOTALL);
    private static final Pattern OUTCOME =
            Pattern.compile("[#*\\s]*+(?:(expected)|actual|located)\\b", CASE_INSENSITIVE);
    private static final Pattern CODE = Pattern.compile("`++([^`]++)`++");

    private final LineInput input;
    private final ReaderNotes notes;
    private final ParsedCommands commands;
    private final TranscriptReader transcript;
    private final MonitorLogReader monitor;
    private final AofReader appendOnly;

    private Place section = Place.STEPS;

    DocumentReader(LineInput input, ParsedCommands commands, ReaderNotes notes) {
        this.input = input;
        this.notes = notes;
        this.commands = commands;
        this.transcript = new TranscriptReader(input, commands, notes);
        this.monitor = new MonitorLogReader(commands, notes);
        this.appendOnly = new AofReader(input, commands, notes);
    }

    void read() throws IOException {
        for (String raw = input.line(); raw != null; raw = input.line()) {
            if (input.lineNumber() == 1) {
                refuseBinary(raw);
            }
            String line = Typography.plain(raw).stripTrailing();
            if (!appendOnly.read(line)) {
                readText(line);
            }
        }
        monitor.finish();
    }

    private static void refuseBinary(String first) {
        if (NOT_TEXT.matcher(first).lookingAt()) {
            throw new UnreadableInputException("the file is UTF-16 or binary", "save it as UTF-8 text");
        } else if (first.startsWith("\037\213")) {
            throw new UnreadableInputException("the file is compressed", "unpack it with gunzip");
        } else if (first.startsWith("REDIS00") || first.startsWith("VALKEY0")) {
            throw new UnreadableInputException(
                    "the file is an RDB snapshot, which holds no commands",
                    "give it with --start, beside a log; for an append-only file, give its whole folder");
        }
    }

    private void readText(String line) throws IOException {
        String dressed = after(INDENT, line);
        String text = Typography.unbold(dressed);
        String item = after(BULLET, text);
        if (FENCE.matcher(item).matches()) {
            commands.fence(input.lineNumber());
            notes.add(Reason.TEXT, input.lineNumber());
            return;
        }
        if (text.isEmpty() || transcript.readReply(line, text) || monitor.read(input.lineNumber(), item)) {
            return;
        }
        boolean fenced = commands.isFenced();
        boolean isItem = item.length() < text.length();
        if (isItem && !fenced) {
            commands.listItem(input.lineNumber());
        }
        boolean prompted = !line.substring(0, line.length() - dressed.length()).isBlank();
        if (transcript.readCommand(after(INDENT, item), fenced ? section : Place.STEPS, prompted || fenced)) {
            return;
        }
        if (!fenced && HEADING.matcher(dressed).matches()) {
            Matcher outcome = OUTCOME.matcher(text);
            section = !outcome.lookingAt() ? Place.STEPS : outcome.group(1) == null ? Place.ACTUAL : Place.EXPECTED;
        }
        boolean listed = isItem || CODE.matcher(text).matches();
        if (!readInlineCode(item, listed ? section : Place.MENTION)) {
            transcript.readOther(item);
        }
    }

    private boolean readInlineCode(String text, Place place) {
        boolean found = false;
        Matcher code = CODE.matcher(text);
        // Skipping to each backquote by hand keeps a long run of them from being scanned once for each.
        for (int at = text.indexOf('`');
                at >= 0 && code.region(at, text.length()).lookingAt(); ) {
            found |= transcript.readInline(after(INDENT, code.group(1)), place);
            at = text.indexOf('`', code.end());
        }
        return found;
    }

    private static String after(Pattern prefix, String text) {
        Matcher matcher = prefix.matcher(text);
        return matcher.lookingAt() ? text.substring(matcher.end()) : text;
    }
}
