package dev.xcheck.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The text files in the jar. They are named from {@code dev/xcheck}, as in {@code report/html/run.html}. */
public final class Resources {
    private Resources() {}

    /** Its line ends are those that a browser hashes and a shell reads, however it was checked out. */
    public static String text(String name) {
        try (InputStream in = requireNonNull(Resources.class.getResourceAsStream("/dev/xcheck/" + name), name)) {
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
