package dev.xcheck.mutation;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.pitest.mutationtest.engine.MutationDetails;

/** The file of reasons why mutants survive: each reason unindented, with its mutants indented below it. */
final class Survivors {
    static final Path FILE = Path.of("reports/survivors.txt");

    private Survivors() {}

    static List<String> listed() {
        return mutants(lines(FILE).stream());
    }

    /** Those before the last reason, which is that of the gaps: a change to the generator may close a gap. */
    static List<String> withoutGaps() {
        return mutants(lines(FILE).stream().takeWhile(line -> !line.startsWith("Gaps:")));
    }

    private static List<String> mutants(Stream<String> lines) {
        return lines.filter(line -> line.startsWith(" ")).map(String::strip).toList();
    }

    /** Names a mutant by the text of its line, which outlasts most edits of its file. */
    static String name(MutationDetails mutant) {
        String type = mutant.getClassName().asJavaName();
        return String.join(
                " | ",
                ModelClasses.simpleName(type),
                mutant.getMutator().replaceAll(".*\\.|Mutator", ""),
                lines(ModelClasses.source(type)).get(mutant.getLineNumber() - 1).strip());
    }

    private static List<String> lines(Path file) {
        try {
            return Files.readAllLines(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
