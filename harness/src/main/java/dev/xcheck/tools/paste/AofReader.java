package dev.xcheck.tools.paste;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.Role;
import dev.xcheck.tools.history.ReaderNotes;
import dev.xcheck.tools.history.ReaderNotes.Reason;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads commands in the wire's own form, as an append-only file has them. */
record AofReader(LineInput input, ParsedCommands commands, ReaderNotes notes) {
    private static final Pattern COUNT = Pattern.compile("\\*[1-9]\\d{0,8}");
    private static final Pattern LENGTH = Pattern.compile("\\$\\d{1,9}");

    /** Takes the line, and the words after it, if it opens a command. */
    boolean read(String line) throws IOException {
        if (!COUNT.matcher(line).matches() || input.peek() != '$') {
            return false;
        }
        int first = input.lineNumber();
        int count = Integer.parseInt(line.substring(1));
        List<Bytes> words = new ArrayList<>();
        int size = 0;
        while (words.size() < count && readWord(words)) {
            size += words.get(words.size() - 1).length() + 1;
            LineInput.checkLength(size);
        }
        if (words.size() == count) {
            asClientWouldSend(new Step.Command(0, words), first).ifPresent(sent -> commands.addLogged(first, sent));
        } else if (input.peek() < 0) {
            notes.add(Reason.UNFINISHED, first);
        } else {
            throw new UnreadableInputException(
                    "the command from line " + first + " does not have the lengths that it states",
                    "give the append-only file as the server wrote it, or mend it with redis-check-aof");
        }
        return true;
    }

    /** A server takes two forms only from its own file. A retry that it has logged as such has added nothing. */
    private Optional<List<Bytes>> asClientWouldSend(Step.Command logged, int line) {
        Step.Command command = logged.has("=") ? logged.withWords(logged.without("LIMIT")) : logged;
        if (!command.name().equals("XADD") || !command.roles().contains(Role.PRODUCER)) {
            return Optional.of(command.words());
        }
        boolean isRetry = command.words(Role.ID).contains(Bytes.of("*"));
        notes.add(isRetry ? Reason.UNCHECKED : Reason.PLAIN_ADD, line, "XADD");
        return isRetry ? Optional.empty() : Optional.of(command.without("IDMP", "IDMPAUTO"));
    }

    private boolean readWord(List<Bytes> words) throws IOException {
        String header = input.line();
        if (header == null || !LENGTH.matcher(header.strip()).matches()) {
            return false;
        }
        int length = Integer.parseInt(header.strip().substring(1));
        String word = input.bytes(length);
        String rest = input.line();
        return word.length() == length && (rest == null || rest.isBlank()) && words.add(new Bytes(word));
    }
}
