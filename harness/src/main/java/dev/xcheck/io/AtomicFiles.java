package dev.xcheck.io;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.xcheck.script.BadInputException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Writes files whole or not at all, and says in plain words why a file cannot be used. */
public final class AtomicFiles {
    private AtomicFiles() {}

    /** Writes the text, with any missing folders, or throws {@link BadInputException}. */
    public static void write(Path file, String text) {
        Path part = file.resolveSibling(
                "." + file.getFileName() + "." + ProcessHandle.current().pid() + ".part");
        try {
            Files.createDirectories(file.toAbsolutePath().getParent());
            try {
                Files.writeString(part, text);
                Files.move(part, file, ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(part);
            }
        } catch (IOException e) {
            throw cannot("write", file, e);
        }
    }

    /** Does the work, or throws {@link BadInputException} saying that the file cannot be read. */
    public static <T> T reading(Path file, IoTask<T> work) {
        try {
            return work.run();
        } catch (IOException e) {
            throw cannot("read", file, e);
        }
    }

    public static BadInputException cannot(String verb, Path file, IOException cause) {
        return new BadInputException("cannot " + verb + " " + file + ": " + reason(cause));
    }

    private static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "no such file or folder";
        } else if (cause instanceof AccessDeniedException) {
            return "permission denied";
        } else if (cause instanceof FileAlreadyExistsException file) {
            return file.getFile() + " is not a folder";
        } else if (cause instanceof FileSystemException failure && failure.getReason() != null) {
            return failure.getReason();
        }
        return String.valueOf(cause.getMessage());
    }
}
