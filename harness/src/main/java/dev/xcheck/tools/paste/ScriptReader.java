package dev.xcheck.tools.paste;

import dev.xcheck.script.BadInputException;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Step;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;

/** Reads a script in any of the forms that people paste, or a mixture of them. Nothing that it reads is ever run. */
public final class ScriptReader {
    static final int MAX_FILE_BYTES = 256 << 20;
    static final int MAX_LINE_BYTES = 16 << 20;
    static final int MAX_STEPS = 500_000;

    private ScriptReader() {}

    /**
     * Reads the stream to its end, and leaves it open.
     *
     * @param name what messages call the input
     * @throws BadInputException if the input has no command, is past a limit, or cannot be read safely
     */
    public static PastedScript read(String name, InputStream in) {
        ReaderNotes notes = new ReaderNotes();
        ParsedCommands commands = new ParsedCommands(notes);
        LineInput input = new LineInput(in);
        try {
            new DocumentReader(input, commands, notes).read();
        } catch (IOException e) {
            throw new BadInputException("cannot read " + name + ": " + e.getMessage());
        } catch (UnreadableInputException e) {
            throw new BadInputException(name, input.lineNumber(), String.valueOf(e.getMessage()));
        }
        List<Step> steps = AutoIds.tie(StepTranslation.of(commands.chosen(), notes), notes);
        if (steps.isEmpty()) {
            throw new BadInputException(name + " has no command that xcheck checks; give it redis-cli commands, a"
                    + " transcript, a MONITOR log or an append-only file"
                    + String.join("", notes.lines().stream().map("\n  "::concat).toList()));
        }
        return new PastedScript(
                new Script(
                        Settings.DEFAULT.withFinalChecks(commands.inCluster() ? Set.of(RoundTrip.MIGRATE) : Set.of()),
                        commands.protocol(),
                        steps),
                notes.lines());
    }
}
