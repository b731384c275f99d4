package dev.xcheck.mutation;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The file of reasons why mutants survive: each reason unindented, with its mutants indented below it. */
final class Survivors {
    static final Path FILE = Path.of("reports/survivors.txt");

    private Survivors() {}

    static List<String> listed() {
        return lines(FILE).stream()
                .filter(line -> line.startsWith(" "))
                .map(String::strip)
                .toList();
    }

    /** Names a mutant by the text of its line, which outlasts most edits of its file. */
    static String name(String type, String mutator, int line) {
        return String.join(
                " | ",
                ModelClasses.simpleName(type),
                mutator.replaceAll(".*\\.|Mutator", ""),
                lines(ModelClasses.source(type)).get(line - 1).strip());
    }

    private static List<String> lines(Path file) {
        try {
            return Files.readAllLines(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
