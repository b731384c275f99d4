package dev.xcheck.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Compares paths by where they lead, also if nothing is there yet. */
public final class RealPaths {
    private RealPaths() {}

    /** The path without links and dots, as it will be once its missing folders have been made. */
    public static Path of(Path path) {
        Path absolute = path.toAbsolutePath();
        Path parent = absolute.getParent();
        try {
            if (parent == null || !Files.notExists(absolute)) {
                return absolute.toRealPath();
            }
            Path last = of(parent).resolve(absolute.getFileName()).normalize();
            return Files.isSymbolicLink(last) ? of(last.resolveSibling(Files.readSymbolicLink(last))) : last;
        } catch (IOException unreachable) {
            // Whoever goes on to use the path is told what is wrong with it.
            return absolute.normalize();
        }
    }

    /** Whether the first is the second, or inside it. */
    public static boolean isWithin(Path inner, Path outer) {
        return of(inner).startsWith(of(outer));
    }

    public static boolean overlap(Path one, Path other) {
        return isWithin(one, other) || isWithin(other, one);
    }
}
