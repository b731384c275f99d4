package dev.xcheck.tools.paste;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.xcheck.script.BadInputException;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.tools.history.ReaderNotes;
import dev.xcheck.tools.history.Reading;
import dev.xcheck.tools.history.Source;
import dev.xcheck.tools.history.SourcedStep;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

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
        return read(name, in, StartingState.EMPTY, Reading.Clock.COMPRESSED);
    }

    /** The same, for commands that begin on a server which holds something already. */
    public static PastedScript read(String name, InputStream in, StartingState state, Reading.Clock clock) {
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
        List<ParsedCommand> chosen = commands.chosen();
        Stream<ParsedCommand> first = state
                .commands(chosen.stream()
                        .flatMap(command -> command.keys().stream())
                        .collect(toSet()))
                .entrySet()
                .stream()
                .flatMap(database -> database.getValue().stream()
                        .map(words -> new ParsedCommand(
                                ParsedCommand.Place.STEPS,
                                0,
                                database.getKey(),
                                words,
                                Source.at(0, Source.Logged.UNTIMED))));
        Reading reading = Reading.of(
                StepTranslation.of(Stream.concat(first, chosen.stream()).toList(), notes),
                commands.protocol(),
                clock,
                notes);
        if (reading.steps().isEmpty()) {
            throw new BadInputException(name
                    + " has no command that xcheck checks; give it redis-cli commands, a transcript, a MONITOR log or an append-only file"
                    + Stream.concat(notes.lines().stream(), notes.doubts().stream())
                            .map(note -> "\n  " + note)
                            .collect(joining()));
        }
        Settings settings =
                Settings.DEFAULT.withFinalChecks(commands.inCluster() ? Set.of(RoundTrip.MIGRATE) : Set.of());
        return new PastedScript(
                new Script(
                        settings,
                        commands.protocol(),
                        reading.steps().stream().map(SourcedStep::step).toList()),
                reading.steps().stream().map(step -> step.source().line()).toList(),
                reading.start(),
                notes.lines(),
                notes.doubts());
    }
}
