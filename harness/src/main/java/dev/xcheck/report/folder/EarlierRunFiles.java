package dev.xcheck.report.folder;

import static dev.xcheck.report.ReportFiles.BUG_REPORT;
import static dev.xcheck.report.ReportFiles.CASE;
import static dev.xcheck.report.ReportFiles.FINDINGS;
import static dev.xcheck.report.ReportFiles.JUNIT;
import static dev.xcheck.report.ReportFiles.MATRIX;
import static dev.xcheck.report.ReportFiles.PAGE;
import static dev.xcheck.report.ReportFiles.REPORT;
import static dev.xcheck.report.ReportFiles.REPRO;
import static dev.xcheck.report.ReportFiles.SERVERS;
import static dev.xcheck.report.ReportFiles.SERVER_LOG;
import static dev.xcheck.report.ReportFiles.SUMMARY;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.xcheck.io.AtomicFiles;
import dev.xcheck.io.RealPaths;
import dev.xcheck.script.BadInputException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** An earlier run's files. All are found before any is removed, so that a refusal leaves the folder as it was. */
final class EarlierRunFiles {
    private final List<Path> inputs;
    private final Set<Path> files = new LinkedHashSet<>();

    /** The files of findings that stay, since this run reads one of them. */
    private final Set<Path> spared = new LinkedHashSet<>();

    /** Folders to remove, inner ones first. Each goes only if nothing of the user's is left in it. */
    private final List<Path> folders = new ArrayList<>();

    /** @param inputs what this run reads */
    EarlierRunFiles(List<Path> inputs) {
        this.inputs = inputs;
    }

    /** Throws {@link BadInputException} if something of the user's is where xcheck may write. */
    void find(Path out) {
        files.addAll(OwnFiles.among(out, REPORT, JUNIT, SUMMARY, PAGE));
        Path servers = out.resolve(SERVERS);
        List<Path> matrix = OwnFiles.among(out, MATRIX);
        if (!matrix.isEmpty() && Files.isDirectory(servers, NOFOLLOW_LINKS)) {
            for (Path server : foldersIn(servers, "[0-9]*-*")) {
                find(server);
                folders.addAll(List.of(server.resolve(FINDINGS), server));
            }
            folders.add(servers);
        }
        // Removed after the servers' folders, since only it shows that those are xcheck's.
        files.addAll(matrix);
        findFindings(out.resolve(FINDINGS));
    }

    private void findFindings(Path findings) {
        if (!Files.exists(findings, NOFOLLOW_LINKS)) {
            return;
        } else if (!Files.isDirectory(findings)) {
            throw OwnFiles.refusal(findings);
        }
        // The findings stay while one of them is this run's input.
        boolean inUse = inputs.stream().anyMatch(input -> RealPaths.overlap(input, findings));
        for (Path finding : foldersIn(findings, "*")) {
            // The reverse of the order of writing: OwnFiles recognises a log by its case, and a case by its repro.sh.
            List<Path> own = OwnFiles.among(finding, SERVER_LOG, BUG_REPORT, CASE, REPRO);
            if (inUse) {
                spared.addAll(own);
            } else if (!own.isEmpty()) {
                files.addAll(own);
                folders.add(finding);
            }
        }
    }

    /** xcheck makes no links, and would write through one to somewhere else. */
    private static List<Path> foldersIn(Path parent, String glob) {
        List<Path> found = new ArrayList<>();
        try (DirectoryStream<Path> all = Files.newDirectoryStream(parent, glob)) {
            all.forEach(found::add);
        } catch (IOException e) {
            throw AtomicFiles.cannot("read", parent, e);
        }
        found.removeIf(path -> !Files.isDirectory(path));
        for (Path folder : found) {
            if (Files.isSymbolicLink(folder)) {
                throw OwnFiles.refusal(folder);
            }
        }
        return found;
    }

    List<Path> all() {
        return Stream.concat(files.stream(), spared.stream()).toList();
    }

    void remove() throws IOException {
        for (Path file : files) {
            Files.deleteIfExists(file);
        }
        for (Path folder : folders) {
            boolean unused =
                    Files.isDirectory(folder, NOFOLLOW_LINKS) && folder.toFile().delete();
        }
    }
}
