package dev.xcheck.report.folder;

import static java.util.stream.Collectors.joining;

import dev.xcheck.io.AtomicFiles;
import dev.xcheck.text.TextFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Saves what a user has changed in a run's files, such as a bug report, before the next run replaces them. */
record EditedFiles(Path root) {
    private static final String CHECKSUMS = ".xcheck-checksums";

    /** Notes what the files hold now that they have been written. */
    void record(Collection<Path> written) {
        AtomicFiles.write(
                root.resolve(CHECKSUMS),
                written.stream()
                        .map(file -> checksum(file) + " " + root.relativize(file) + "\n")
                        .collect(joining()));
    }

    /** Copies each file that has changed since then to a name that xcheck never writes or removes. Gives the copies. */
    List<Path> save(Collection<Path> files) throws IOException {
        Path checksums = root.resolve(CHECKSUMS);
        List<String> recorded = Files.exists(checksums) ? Files.readAllLines(checksums) : List.of();
        Map<String, String> byName = new HashMap<>();
        recorded.forEach(line -> byName.put(line.substring(line.indexOf(' ') + 1), line.split(" ", 2)[0]));
        List<Path> copies = new ArrayList<>();
        for (Path file : files) {
            String now = checksum(file);
            if (!byName.getOrDefault(root.relativize(file).toString(), now).equals(now)) {
                copies.add(Files.copy(
                        file,
                        file.resolveSibling(file.getFileName() + ".edited-" + now),
                        StandardCopyOption.REPLACE_EXISTING));
            }
        }
        Files.deleteIfExists(checksums);
        return copies;
    }

    private static String checksum(Path file) {
        return TextFormat.digest(AtomicFiles.reading(file, () -> Files.readAllBytes(file)));
    }
}
