package dev.xcheck.catalogue;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.CaseFiles;
import dev.xcheck.cases.CaseWriter;
import dev.xcheck.cases.Corpus;
import dev.xcheck.model.profile.ReleaseRanges;
import dev.xcheck.text.Markdown;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The published page of defects, made from the bundled corpus. */
public final class Catalogue {
    /** From the repository's root. */
    static final Path PAGE = Path.of("reports", "defects.md");

    static final Path NOTES = Path.of("reports", "defect-notes.txt");

    static final String COMMAND =
            "mvn -q package -DskipTests && java -cp harness/target/xcheck.jar:harness/target/test-classes "
                    + Catalogue.class.getName();

    private static final String DEFECTS_FOLDER = "corpus/redis/defects/";
    private static final Pattern LONG_VALUE = Pattern.compile("(\\S{8})\\S{56,}");

    private static final String SOURCES = """

            The Redis cases were tried with redis-cli on Redis 7.0.0, 7.0.12, 7.2.0, 7.2.11, 7.4.0, 7.4.7, 8.2.3, 8.6.0,
            8.6.2 and 8.8.0 and on Valkey 9.0.3 and 9.1.0; the Kvrocks cases on Kvrocks 2.14.0. What a range says of any
            other release is inferred from these and from upstream's reports, and a range that begins after 8.8.0 has
            never met a real server.

            Each entry is a case in the [corpus](../corpus/README.md), which `xcheck replay --strict CASE` tries on your
            server. A reply under a step is the right one.
            """;

    private static final String HOW_TO_WRITE = """

            ## Writing this page

            It is generated from the cases and [`defect-notes.txt`](defect-notes.txt). In the repository's root, run:

            ```sh
            %s
            ```
            """.formatted(COMMAND);

    private record Defect(Case stored, DefectNote note) {
        boolean isCurrent() {
            return stored.source().startsWith(DEFECTS_FOLDER);
        }
    }

    private Catalogue() {}

    public static void main(String[] args) throws IOException {
        Files.writeString(PAGE, page(Corpus.bundled(), DefectNote.parse(Files.readString(NOTES))));
    }

    static String page(List<Case> cases, Map<String, DefectNote> notes) {
        List<Defect> defects = cases.stream()
                .filter(Catalogue::standsForADefect)
                .map(stored -> new Defect(
                        stored,
                        Objects.requireNonNull(notes.get(stored.id()), () -> NOTES + " has no note on " + stored.id())))
                .sorted(comparing((Defect defect) -> defect.note().harm())
                        .thenComparing(defect -> defect.stored().id()))
                .toList();
        return "# Defects\n\n| Defect | Harm | Releases | Report |\n| --- | --- | --- | --- |\n"
                + defects.stream().map(Catalogue::row).collect(joining())
                + SOURCES
                + section("In Redis 8.2.3 or later", defects.stream().filter(Defect::isCurrent))
                + section(
                        "Only in earlier releases or other servers",
                        defects.stream().filter(defect -> !defect.isCurrent()))
                + HOW_TO_WRITE;
    }

    /** Several cases may show one quirk. The catalogue lists the one that is named after it. */
    private static boolean standsForADefect(Case stored) {
        return !stored.known().equals(ReleaseRanges.NONE)
                && (stored.quirk().isEmpty() || stored.source().endsWith("/" + stored.id() + CaseFiles.EXTENSION));
    }

    private static String row(Defect defect) {
        Case stored = defect.stored();
        return "| [%s](#%s) | %s | `%s` | %s |\n"
                .formatted(
                        Markdown.text(stored.title()),
                        anchor(stored.title()),
                        defect.note().harm().words(),
                        stored.known(),
                        stored.link().map(Catalogue::report).orElse("None found"));
    }

    /** As GitHub makes it from a heading. */
    private static String anchor(String heading) {
        return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
    }

    private static String report(String link) {
        return "[" + link.replaceFirst("^https://github\\.com/[^/]+/([^/]+)/\\w+/(\\d+)$", "$1#$2") + "](" + link + ")";
    }

    private static String section(String heading, Stream<Defect> defects) {
        return "\n## " + heading + "\n" + defects.map(Catalogue::entry).collect(joining());
    }

    private static String entry(Defect defect) {
        Case stored = defect.stored();
        return """

                ### %s

                - **What is right:** %s
                - **What happens:** %s
                - Releases: `%s`
                - Case: [%s](../%s)%s
                - %s

                ```
                %s
                ```
                """.formatted(
                Markdown.text(stored.title()),
                defect.note().right(),
                defect.note().happens(),
                stored.known(),
                stored.id(),
                stored.source(),
                stored.check()
                                .map(check -> ", which fails the `" + check + "` check")
                                .orElse("")
                        + stored.step().map(step -> " at step " + (step + 1)).orElse(""),
                stored.link().map(link -> "Upstream: " + report(link)).orElse("No upstream report was found."),
                script(stored));
    }

    /** The settings and steps as the case spells them, without the line that names the format. */
    private static String script(Case defect) {
        String text = CaseWriter.write(new Case(defect.source(), Map.of(), defect.script(), defect.replies()));
        return LONG_VALUE
                .matcher(text.substring(text.indexOf('\n')).strip())
                .replaceAll(value -> "$1...(" + value.group().length() + " characters)");
    }
}
