package dev.xcheck.tools.record;

import dev.xcheck.io.AtomicFiles;
import dev.xcheck.script.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The files of an {@code appendonlydir}.
 *
 * @param snapshot its base, if that is an RDB file
 * @param logs the files of commands, in order
 */
public record Manifest(Optional<Path> snapshot, List<Path> logs) {
    private static final String SUFFIX = ".manifest";

    /** The types are base, increment and history. A comment has none. */
    private static final Pattern ENTRY =
            Pattern.compile("file \"?(?<name>[^/\\\\\"]+?)\"? seq \\d+ type (?<type>[bih])\\b.*|(#.*)?");

    /** Empty unless the path is a manifest, or a folder that has one. */
    public static Optional<Manifest> at(Path path) {
        try (Stream<Path> files = Files.isDirectory(path) ? Files.list(path) : Stream.of(path)) {
            List<Path> found =
                    files.filter(file -> file.toString().endsWith(SUFFIX)).toList();
            if (found.size() > 1) {
                throw new BadInputException(path + " holds several manifests; name one");
            }
            return found.isEmpty() ? Optional.empty() : Optional.of(read(found.get(0)));
        } catch (IOException e) {
            throw AtomicFiles.cannot("read", path, e);
        }
    }

    private static Manifest read(Path manifest) throws IOException {
        Optional<Path> snapshot = Optional.empty();
        List<Path> logs = new ArrayList<>();
        List<String> lines = Files.readAllLines(manifest);
        for (int index = 0; index < lines.size(); index++) {
            Matcher entry = ENTRY.matcher(lines.get(index).replace("\uFEFF", "").strip());
            if (!entry.matches()) {
                throw new BadInputException(
                        manifest.toString(),
                        index + 1,
                        "expected a line such as 'file appendonly.aof.1.incr.aof seq 1 type i'");
            }
            String type = Objects.requireNonNullElse(entry.group("type"), "h");
            Path file = type.equals("h") ? manifest : manifest.resolveSibling(entry.group("name"));
            if (!Files.isReadable(file)) {
                throw new BadInputException(manifest.toString(), index + 1, "cannot read " + file);
            }
            if (type.equals("b") && file.toString().endsWith(".rdb")) {
                snapshot = Optional.of(file);
            } else if (!type.equals("h")) {
                logs.add(type.equals("b") ? 0 : logs.size(), file);
            }
        }
        return new Manifest(snapshot, logs);
    }

    /** The commands of all its files. */
    public InputStream open() throws IOException {
        List<InputStream> parts = new ArrayList<>();
        for (Path log : logs) {
            parts.add(Files.newInputStream(log));
        }
        return new SequenceInputStream(Collections.enumeration(parts));
    }
}
