package dev.xcheck.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xcheck.io.AtomicFiles;
import dev.xcheck.script.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds and reads case files. */
public final class CaseFiles {
    public static final String EXTENSION = ".case";

    private static final int MAX_MEGABYTES = 64;

    private CaseFiles() {}

    /** Every case in a folder and below it, in the order of their paths. None if there is no such folder. */
    public static List<Case> under(Path folder) {
        return pathsUnder(folder).stream().map(CaseFiles::read).toList();
    }

    /** The folder and each symbolic link below it: every place that {@link #under} can read. */
    public static List<Path> reachOf(Path folder) {
        return Stream.concat(Stream.of(folder), find(folder, Files::isSymbolicLink).stream())
                .toList();
    }

    static List<Path> pathsUnder(Path folder) {
        return find(folder, path -> hasCaseName(path) && Files.isRegularFile(path));
    }

    private static List<Path> find(Path folder, Predicate<Path> wanted) {
        if (Files.notExists(folder)) {
            return List.of();
        }
        if (!Files.isDirectory(folder)) {
            throw new BadInputException(folder + " is not a folder that can be read");
        }
        try (Stream<Path> paths = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            return paths.filter(wanted).sorted().toList();
        } catch (IOException e) {
            throw AtomicFiles.cannot("read", folder, e);
        } catch (UncheckedIOException e) {
            throw AtomicFiles.cannot("read", folder, new IOException(e.getMessage(), e));
        }
    }

    /** Hidden files are what editors and archivers leave beside the real ones. */
    public static boolean hasCaseName(Path path) {
        String name = String.valueOf(path.getFileName());
        return name.toLowerCase(Locale.ROOT).endsWith(EXTENSION) && !name.startsWith(".");
    }

    /** Whether the first bytes of some input are those of a case. */
    public static boolean startsAsCase(byte[] start) {
        return new String(start, UTF_8)
                .lines()
                .map(line -> line.replace("\uFEFF", "").strip())
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .limit(1)
                .anyMatch(line -> line.toLowerCase(Locale.ROOT).startsWith("xcheck-case"));
    }

    public static Case read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return read(file.toString(), in);
        } catch (IOException e) {
            throw AtomicFiles.cannot("read", file, e);
        }
    }

    public static Case read(String source, InputStream in) throws IOException {
        byte[] content = in.readNBytes(MAX_MEGABYTES << 20);
        if (in.read() >= 0) {
            throw new BadInputException(source + ": a case may have at most " + MAX_MEGABYTES + " MB");
        }
        return CaseReader.read(source, content);
    }
}
