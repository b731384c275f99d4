package dev.xcheck.catalogue;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.Case.Header;
import dev.xcheck.cases.CaseFiles;
import dev.xcheck.cases.CaseWriter;
import dev.xcheck.cases.Corpus;
import dev.xcheck.model.profile.ReleaseRanges;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The published page of defects, made from the bundled corpus. */
public final class Catalogue {
    /** From the repository's root. */
    static final Path PAGE = Path.of("reports", "defects.md");

    static final String COMMAND =
            "mvn -q package -DskipTests && java -cp harness/target/xcheck.jar:harness/target/test-classes "
                    + Catalogue.class.getName();

    private static final String DEFECTS_FOLDER = "corpus/redis/defects/";
    private static final Pattern LONG_VALUE = Pattern.compile("(\\S{8})\\S{56,}");
    private static final Pattern REPEATED_STEP = Pattern.compile("(> .*\n)\\1{9,}+");
    private static final String INTRODUCTION = """
            # Defects

            Each entry is a case in the [corpus](../corpus/README.md). The Redis cases were tried with redis-cli on Redis
            7.0.0, 7.0.12, 7.2.0, 7.2.11, 7.4.0, 7.4.7, 8.2.3, 8.6.0, 8.6.2 and 8.8.0 and on Valkey 9.0.3 and 9.1.0; the
            Kvrocks cases on Kvrocks 2.14.0. What a range says of any other release is inferred from these and from
            upstream's reports, and a range that begins after 8.8.0 has never met a real server. A reply under a step is
            the right one.

            This page is generated. To write it again, run this in the repository's root:

            ```sh
            %s
            ```
            """.formatted(COMMAND);

    private Catalogue() {}

    public static void main(String[] args) throws IOException {
        Files.createDirectories(PAGE.getParent());
        Files.writeString(PAGE, page(Corpus.bundled()));
    }

    static String page(List<Case> cases) {
        List<Case> defects = cases.stream()
                .filter(Catalogue::standsForADefect)
                .sorted(comparing(Case::id))
                .toList();
        return INTRODUCTION
                + section("In Redis 8.2.3 or later", defects.stream().filter(Catalogue::isCurrent))
                + section(
                        "Only in earlier releases or other servers",
                        defects.stream().filter(defect -> !isCurrent(defect)));
    }

    /** Several cases may show one quirk. The catalogue lists the one that is named after it. */
    private static boolean standsForADefect(Case stored) {
        return !stored.known().equals(ReleaseRanges.NONE)
                && (stored.quirk().isEmpty() || stored.source().endsWith("/" + stored.id() + CaseFiles.EXTENSION));
    }

    private static boolean isCurrent(Case defect) {
        return defect.source().startsWith(DEFECTS_FOLDER);
    }

    private static String section(String heading, Stream<Case> defects) {
        return "\n## " + heading + "\n" + defects.map(Catalogue::entry).collect(joining());
    }

    private static String entry(Case defect) {
        return """

                ### %s

                - Effect: %s.
                - Releases: `%s`
                - Case: [%s](../%s)
                - %s

                ```
                %s
                ```
                """.formatted(
                        defect.title(),
                        effect(defect),
                        defect.known(),
                        defect.id(),
                        defect.source(),
                        defect.link().map(link -> "Upstream: <" + link + ">").orElse("No upstream report was found."),
                        script(defect));
    }

    private static String effect(Case defect) {
        return Stream.of(
                        Optional.of(defect.check()
                                .map(check -> "fails the `" + check + "` check")
                                .orElse("differs from the model")),
                        defect.header(Header.STEP).map(step -> " at step " + step),
                        defect.header(Header.QUERY).map(query -> ", in `" + query + "`"),
                        defect.header(Header.FIELD).map(field -> ", field `" + field + "`"),
                        defect.header(Header.EXPECTED).map(value -> ". Expected `" + value + "`"),
                        defect.header(Header.ACTUAL).map(value -> ", actual `" + value + "`"))
                .flatMap(Optional::stream)
                .collect(joining());
    }

    /** The settings and steps as the case spells them, without the line that names the format. */
    private static String script(Case defect) {
        String text = CaseWriter.write(new Case(defect.source(), Map.of(), defect.script(), defect.replies()));
        String folded = REPEATED_STEP
                .matcher(text.substring(text.indexOf('\n')).strip())
                .replaceAll(steps -> "$1# and " + (steps.group().lines().count() - 1) + " more of the same\n");
        return LONG_VALUE
                .matcher(folded)
                .replaceAll(value -> "$1...(" + value.group().length() + " characters)");
    }
}
