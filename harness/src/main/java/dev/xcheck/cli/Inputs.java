package dev.xcheck.cli;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.CaseFiles;
import dev.xcheck.check.Suppression;
import dev.xcheck.io.AtomicFiles;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.script.BadInputException;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Simulation;
import dev.xcheck.target.launch.Launcher;
import dev.xcheck.tools.history.Doubt;
import dev.xcheck.tools.history.Reading;
import dev.xcheck.tools.paste.PastedScript;
import dev.xcheck.tools.paste.ScriptReader;
import dev.xcheck.tools.paste.StartingState;
import dev.xcheck.tools.record.Manifest;
import dev.xcheck.tools.record.Snapshot;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Reads what a command's arguments name: cases, folders of cases, pasted scripts and logs, or {@code -} for standard
 * input.
 */
final class Inputs {
    private static final int ENOUGH_TO_TELL = 4096;

    private final PrintWriter notes;
    private final Supplier<Launcher> launcher;
    private final Optional<Path> snapshot;
    private final Reading.Clock clock;
    private final List<Suppression> unread = new ArrayList<>();
    private long start = Simulation.START;

    /**
     * Prepares to read.
     *
     * @param launcher gives a server that loads RDB files
     * @param snapshot what the server held before each pasted script
     */
    Inputs(PrintWriter notes, Supplier<Launcher> launcher, Optional<Path> snapshot, Reading.Clock clock) {
        this.notes = notes;
        this.launcher = launcher;
        this.snapshot = snapshot;
        this.clock = clock;
    }

    /** For a command that checks no server. */
    Inputs(PrintWriter notes, Reading.Clock clock) {
        this(notes, () -> CheckOptions.launcher(null, List.of(), notes::println), Optional.empty(), clock);
    }

    static boolean isFolderOfCases(Path path) {
        return Files.isDirectory(path) && Manifest.at(path).isEmpty();
    }

    List<Case> all(Path path) {
        if (!isFolderOfCases(path)) {
            return List.of(one(path));
        }
        List<Case> cases = CaseFiles.under(path);
        if (cases.isEmpty()) {
            throw new BadInputException(
                    path + " holds no *" + CaseFiles.EXTENSION + " file; name other scripts one by one");
        }
        return cases.stream().map(this::noted).toList();
    }

    Case one(Path path) {
        if (CaseFiles.hasCaseName(path)) {
            return noted(CaseFiles.read(path));
        }
        Optional<Manifest> manifest = Manifest.at(path);
        if (manifest.isPresent() && snapshot.isPresent()) {
            throw new BadInputException("--start: " + path + " has a starting state of its own");
        }
        boolean standardInput = path.toString().equals("-");
        try (InputStream in = new BufferedInputStream(
                standardInput
                        ? System.in
                        : manifest.isPresent() ? manifest.get().open() : Files.newInputStream(path))) {
            String name = standardInput ? "standard input" : path.toString();
            in.mark(ENOUGH_TO_TELL);
            boolean isCase = CaseFiles.startsAsCase(in.readNBytes(ENOUGH_TO_TELL));
            in.reset();
            return isCase
                    ? noted(CaseFiles.read(name, in))
                    : pasted(name, in, manifest.flatMap(Manifest::snapshot).or(() -> snapshot));
        } catch (IOException e) {
            throw AtomicFiles.cannot("read", path, e);
        }
    }

    /** The lines that may have been misread so far, each reason with what to do about it. */
    List<Suppression> unread() {
        return unread;
    }

    /** When the last script began, in Unix milliseconds. */
    long start() {
        return start;
    }

    private Case noted(Case stored) {
        if (snapshot.isPresent()) {
            throw new BadInputException(
                    "--start is for a log or a pasted script, and " + stored.source() + " is a case");
        }
        stored.header(Case.Header.UNREAD)
                .ifPresent(what -> unread.add(new Suppression(
                        Suppression.Kind.UNREAD,
                        stored.source() + ": its recording " + what,
                        1,
                        "Add what is missing, and remove the header 'unread'")));
        return stored;
    }

    private Case pasted(String name, InputStream in, Optional<Path> state) {
        PastedScript pasted = ScriptReader.read(
                name,
                in,
                state.<StartingState>map(file -> new Snapshot(file, launcher)).orElse(StartingState.EMPTY),
                clock);
        Stream.concat(pasted.notes().stream(), pasted.doubts().stream().map(Doubt::what))
                .forEach(note -> notes.println(Quoting.printable(note)));
        pasted.doubts()
                .forEach(doubt -> unread.add(new Suppression(
                        Suppression.Kind.UNREAD,
                        name + ": " + doubt.what(),
                        doubt.lines(),
                        doubt.reason().remedy())));
        start = pasted.start();
        return withEveryCheck(name, pasted);
    }

    /** A pasted script does not say which check it is about, so it gets them all. */
    static Case withEveryCheck(String name, PastedScript pasted) {
        Script script = pasted.script();
        return new Case(
                name,
                Map.of(),
                script.needsCluster()
                        ? script
                        : script.withSettings(script.settings().withFinalChecks(Settings.STANDALONE_CHECKS)),
                Map.of(),
                pasted.lines());
    }
}
