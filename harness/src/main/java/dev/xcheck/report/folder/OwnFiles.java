package dev.xcheck.report.folder;

import static dev.xcheck.report.ReportFiles.BUG_REPORT;
import static dev.xcheck.report.ReportFiles.CASE;
import static dev.xcheck.report.ReportFiles.EXPLANATION;
import static dev.xcheck.report.ReportFiles.JUNIT;
import static dev.xcheck.report.ReportFiles.MATRIX;
import static dev.xcheck.report.ReportFiles.PAGE;
import static dev.xcheck.report.ReportFiles.REPORT;
import static dev.xcheck.report.ReportFiles.REPRO;
import static dev.xcheck.report.ReportFiles.SERVER_LOG;
import static dev.xcheck.report.ReportFiles.SUMMARY;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.xcheck.io.AtomicFiles;
import dev.xcheck.script.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells the files that xcheck wrote from a user's of the same name, by what they hold. A list of written files would
 * not do: it goes stale when a run is killed, or when someone puts a file in place of a listed one.
 */
final class OwnFiles {
    private static final int MOST_BYTES = 64 << 20;
    private static final String JSON_START =
            "\\A\\{\\s*\"format\"\\s*:\\s*\\d+,\\s*\"verdict\"\\s*:\\s*\"[a-z-]+\",\\s*";

    private OwnFiles() {}

    /** Those of the names that the folder has. Throws {@link BadInputException} if xcheck did not write one. */
    static List<Path> among(Path folder, String... names) {
        List<Path> files = Stream.of(names)
                .map(folder::resolve)
                .filter(file -> Files.exists(file, NOFOLLOW_LINKS))
                .toList();
        for (Path file : files) {
            if (!isOwn(file)) {
                throw refusal(file);
            }
        }
        return files;
    }

    static BadInputException refusal(Path file) {
        return new BadInputException(
                "--out: xcheck did not write " + file + ", and will not replace it; move it, or name another folder");
    }

    private static boolean isOwn(Path file) {
        return switch (String.valueOf(file.getFileName())) {
            case PAGE, EXPLANATION -> has(file, "\\A<!doctype html>(?s:.*?)<span class=\"brand\">xcheck</span>");
            case SUMMARY -> has(file, "\\A# (xcheck|Cases by server)\n\n\\*\\*(PASS|FAIL|NO VERDICT|INTERRUPTED)  ");
            case JUNIT -> has(file, "\\A.*\n<testsuite name=\"xcheck .*\n.*<testcase classname=\"xcheck\\.");
            // An empty one is how a run tries whether it can write here.
            case REPORT -> has(file, "\\A\\z|" + JSON_START + "\"(cutShort|command)\"");
            case MATRIX -> has(file, JSON_START + "\"servers\"");
            case REPRO ->
                has(file, "\\A#!/bin/sh\n#.*\n(#\n# Usage: repro\\.sh \\[HOST |printf 'cannot tell: %s\\\\n' )");
            case BUG_REPORT -> has(file, "\n## Steps to reproduce\n\nOn an empty server:\n");
            // Users write cases too, so a case counts as xcheck's only by the files beside it.
            case CASE -> has(file, "\\Axcheck-case: ") && (namesItsFolder(file) || isOwn(file.resolveSibling(REPRO)));
            // A log can hold anything, but is written only beside the case of a crash or a hang.
            case SERVER_LOG ->
                Files.isRegularFile(file, NOFOLLOW_LINKS)
                        && isOwn(file.resolveSibling(CASE))
                        && has(file.resolveSibling(CASE), "\ncheck: (crash|hang)\n");
            default -> false;
        };
    }

    private static boolean namesItsFolder(Path caseFile) {
        String id = caseFile.getName(caseFile.getNameCount() - 2).toString();
        return has(caseFile, "\n(id|quirk): " + Pattern.quote(id) + "\n");
    }

    private static boolean has(Path file, String pattern) {
        if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return Pattern.compile(pattern, Pattern.UNIX_LINES)
                    .matcher(new String(in.readNBytes(MOST_BYTES), ISO_8859_1))
                    .find();
        } catch (IOException e) {
            throw AtomicFiles.cannot("read", file, e);
        }
    }
}
