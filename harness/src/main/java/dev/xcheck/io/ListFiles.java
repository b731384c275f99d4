package dev.xcheck.io;

import dev.xcheck.script.BadInputException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Reads the small files that hold one item a line, and remarks after {@code #}. */
public final class ListFiles {
    private ListFiles() {}

    /** None if there is no such file. The parser throws {@link IllegalArgumentException} for a line that is no item. */
    public static <T> List<T> read(Path file, Function<String, T> parser) {
        List<String> lines;
        try {
            lines = Files.exists(file) ? Files.readAllLines(file) : List.of();
        } catch (CharacterCodingException e) {
            throw new BadInputException(file + ": not UTF-8 text");
        } catch (IOException e) {
            throw AtomicFiles.cannot("read", file, e);
        }
        List<T> items = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            String line =
                    lines.get(i).replace("\uFEFF", "").replaceFirst("#.*", "").strip();
            try {
                if (!line.isEmpty()) {
                    items.add(parser.apply(line));
                }
            } catch (IllegalArgumentException e) {
                throw new BadInputException(file.toString(), i + 1, String.valueOf(e.getMessage()));
            }
        }
        return items;
    }
}
