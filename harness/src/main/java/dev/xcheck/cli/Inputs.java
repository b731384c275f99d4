package dev.xcheck.cli;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.CaseFiles;
import dev.xcheck.io.AtomicFiles;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.script.BadInputException;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.tools.paste.PastedScript;
import dev.xcheck.tools.paste.ScriptReader;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Reads what a command's arguments name: cases, folders of cases, pasted scripts, or {@code -} for standard input. */
final class Inputs {
    private static final int ENOUGH_TO_TELL = 4096;

    private Inputs() {}

    static List<Case> all(Path path, PrintWriter notes) {
        if (!Files.isDirectory(path)) {
            return List.of(one(path, notes));
        }
        List<Case> cases = CaseFiles.under(path);
        if (cases.isEmpty()) {
            throw new BadInputException(
                    path + " holds no *" + CaseFiles.EXTENSION + " file; name other scripts one by one");
        }
        return cases;
    }

    static Case one(Path path, PrintWriter notes) {
        if (CaseFiles.hasCaseName(path)) {
            return CaseFiles.read(path);
        }
        boolean standardInput = path.toString().equals("-");
        try (InputStream in = new BufferedInputStream(standardInput ? System.in : Files.newInputStream(path))) {
            String name = standardInput ? "standard input" : path.toString();
            in.mark(ENOUGH_TO_TELL);
            boolean isCase = CaseFiles.startsAsCase(in.readNBytes(ENOUGH_TO_TELL));
            in.reset();
            return isCase ? CaseFiles.read(name, in) : pasted(name, in, notes);
        } catch (IOException e) {
            throw AtomicFiles.cannot("read", path, e);
        }
    }

    /** A pasted script does not say which check it is about, so it gets them all. */
    private static Case pasted(String name, InputStream in, PrintWriter notes) {
        PastedScript pasted = ScriptReader.read(name, in);
        pasted.notes().forEach(note -> notes.println(Quoting.printable(note)));
        Script script = pasted.script();
        return Case.of(
                name,
                script.needsCluster()
                        ? script
                        : script.withSettings(script.settings().withFinalChecks(Settings.STANDALONE_CHECKS)));
    }
}
