package dev.xcheck.report;

import static dev.xcheck.report.OutFolder.BUG_REPORT;
import static dev.xcheck.report.OutFolder.CASE;
import static dev.xcheck.report.OutFolder.FINDINGS;
import static dev.xcheck.report.OutFolder.JUNIT;
import static dev.xcheck.report.OutFolder.MATRIX;
import static dev.xcheck.report.OutFolder.PAGE;
import static dev.xcheck.report.OutFolder.REPORT;
import static dev.xcheck.report.OutFolder.REPRO;
import static dev.xcheck.report.OutFolder.SERVERS;
import static dev.xcheck.report.OutFolder.SERVER_LOG;
import static dev.xcheck.report.OutFolder.SUMMARY;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Removes an earlier run's files by name, since someone may keep their own beside them.
 *
 * @param inputs what this run reads
 */
record Leftovers(List<Path> inputs) {
    void clear(Path out) throws IOException {
        Path servers = out.resolve(SERVERS);
        if (Files.exists(out.resolve(MATRIX)) && Files.isDirectory(servers, NOFOLLOW_LINKS)) {
            for (Path server : folders(servers, "[0-9]*-*")) {
                clear(server);
                deleteIfEmpty(server.resolve(FINDINGS));
                deleteIfEmpty(server);
            }
            deleteIfEmpty(servers);
        }
        deleteAll(out, REPORT, MATRIX, JUNIT, SUMMARY, PAGE);
        Path findings = out.resolve(FINDINGS).toAbsolutePath().normalize();
        if (Files.isDirectory(findings) && !isInUse(findings)) {
            for (Path finding : folders(findings, "*")) {
                if (Files.exists(finding.resolve(CASE))) {
                    deleteAll(finding, CASE, REPRO, BUG_REPORT, SERVER_LOG);
                    deleteIfEmpty(finding);
                }
            }
        }
    }

    /** Whoever replays one of the findings is still working on them. */
    private boolean isInUse(Path findings) {
        return inputs.stream()
                .map(input -> input.toAbsolutePath().normalize())
                .anyMatch(input -> input.startsWith(findings) || findings.startsWith(input));
    }

    private static List<Path> folders(Path parent, String glob) throws IOException {
        List<Path> folders = new ArrayList<>();
        try (DirectoryStream<Path> all = Files.newDirectoryStream(parent, glob)) {
            all.forEach(folders::add);
        }
        folders.removeIf(path -> !Files.isDirectory(path, NOFOLLOW_LINKS));
        return folders;
    }

    private static void deleteAll(Path folder, String... names) throws IOException {
        for (String name : names) {
            Files.deleteIfExists(folder.resolve(name));
        }
    }

    private static void deleteIfEmpty(Path folder) {
        boolean unused = folder.toFile().delete();
    }
}
