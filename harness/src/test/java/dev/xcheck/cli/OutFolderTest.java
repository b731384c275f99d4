package dev.xcheck.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.target.TestServers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Most runs here name a program that is not there: they clear {@code --out}, and then end with no verdict. */
class OutFolderTest {
    private static final Path SAMPLES = Path.of("src/test/resources/dev/xcheck/format-1");
    private static final String FINDING = "findings/acked-after-destroy/";
    private static final int REFUSED = 2;
    private static final int NO_SERVER = 3;

    @TempDir
    Path folder;

    private Path out;

    @BeforeEach
    void nameTheFolder() {
        out = folder.resolve("out");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            index.html                                  | <!doctype html><h1>xcheck</h1>
            summary.md                                  | # xcheck
            junit.xml                                   | <testsuite name="xcheck"/>
            report.json                                 | {"format": 1}
            matrix.json                                 | {}
            findings/acked-after-destroy/repro.sh       | #!/bin/sh
            findings/acked-after-destroy/bug-report.md  | # Mine
            findings/acked-after-destroy/server.log     | Ready
            findings/acked-after-destroy/finding.case   | notes
            findings/mine/finding.case                  | xcheck-case: 1
            """)
    void refusesAUsersFileBeforeAnythingIsChanged(String name, String text) throws IOException {
        report();
        write(out.resolve(name), text);
        Map<Path, String> before = contents();

        assertThat(List.of(gate(), report())).allSatisfy(run -> {
            assertThat(run.exitCode()).isEqualTo(REFUSED);
            assertThat(run.err()).contains("did not write " + out.resolve(name));
        });
        assertThat(contents()).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource({"index.html, other/index.html", "findings/acked-after-destroy, other/" + FINDING})
    void refusesALink(String name, String target) throws IOException {
        Cli.run("report", SAMPLES.resolve("run"), "--out", folder.resolve("other"));
        link(out.resolve(name), folder.resolve(target));
        Map<Path, String> before = contents();

        assertThat(gate().err()).contains("did not write " + out.resolve(name));
        assertThat(contents()).isEqualTo(before);
    }

    @Test
    void explainReplacesOnlyItsOwnPage() throws IOException {
        Cli.run("explain", "--out", out);
        assertThat(Cli.run("explain", "--out", out).exitCode()).isZero();

        write(out.resolve("explain.html"), "mine");
        assertThat(Cli.run("explain", "--out", out).exitCode()).isEqualTo(REFUSED);
        assertThat(out.resolve("explain.html")).hasContent("mine");
    }

    @Test
    void aMatrixRefusesAUsersFileInAServersFolder() throws IOException {
        write(out.resolve("servers/1-redis-8-2-3/index.html"), "mine");

        assertThat(matrix().err()).contains("did not write " + out.resolve("servers/1-redis-8-2-3/index.html"));
        assertThat(gate().exitCode()).isEqualTo(NO_SERVER);
        assertThat(contents(out)).containsOnlyKeys(out.resolve("servers/1-redis-8-2-3/index.html"));
    }

    @Test
    void removesItsOwnFilesAndNoOthers() throws IOException {
        matrix();
        assertThat(report().exitCode()).isEqualTo(1);
        write(out.resolve("notes.md"), "mine");
        write(out.resolve(FINDING + "notes.md"), "mine");

        assertThat(gate().exitCode()).isEqualTo(NO_SERVER);
        assertThat(contents(out)).containsOnlyKeys(out.resolve("notes.md"), out.resolve(FINDING + "notes.md"));
    }

    @Test
    void keepsACopyOfAFileThatWasEdited() throws IOException {
        report();
        Path edited = out.resolve(FINDING + "bug-report.md");
        String text = Files.readString(edited) + "\nSeen in production too.\n";
        write(edited, text);

        Cli next = gate();

        assertThat(contents(out)).containsValue(text).hasSize(1);
        assertThat(next.err()).contains("is kept as " + edited + ".edited-");
        report();
        gate();
        assertThat(contents(out)).containsValue(text).hasSize(1);
    }

    @Test
    void removesACrashWithItsLog() throws IOException {
        String server = TestServers.named("redis-8.2.3");
        Cli.run("replay", "--checks", "crash", "--jobs", 1, "--target", server, "--out", out);
        assertThat(contents(out).keySet()).anyMatch(file -> file.endsWith("server.log"));

        assertThat(gate().exitCode()).isEqualTo(NO_SERVER);
        assertThat(contents(out)).isEmpty();
    }

    /** A run can be killed after any file, so each must be known without the others. */
    @Test
    void knowsWhatAKilledRunLeft() throws IOException {
        report();
        Map<Path, String> written = contents(out);
        gate();
        List<Map.Entry<Path, String>> files = new ArrayList<>(written.entrySet());
        files.add(Map.entry(out.resolve("report.json"), ""));
        files.add(Map.entry(out.resolve("report.json"), Files.readString(SAMPLES.resolve("run/report.json"))));

        for (Map.Entry<Path, String> file : files) {
            write(file.getKey(), file.getValue());
            assertThat(gate().exitCode()).as("%s", file.getKey()).isEqualTo(NO_SERVER);
            assertThat(contents(out)).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            cases,                 cases
            cases/reports,         cases
            other/../cases/new,    cases
            missing/../cases,      cases
            to-cases/reports,      cases
            cases/reports,         to-cases
            to-inner/../reports,   cases
            to-unmade,             cases
            linked/reports,        cases
            linked-later,          cases
            other,                 cases
            out,                   out/findings
            out,                   out/findings/acked-after-destroy
            out,                   to-findings
            out,                   out/servers/1-redis
            """)
    void refusesToWriteWhereCasesAreRead(String reports, String cases) throws IOException {
        report();
        for (String name : List.of("cases/inner", "other", "linked", "out/servers/1-redis")) {
            Files.createDirectories(folder.resolve(name));
        }
        Map.of(
                        "to-cases", "cases",
                        "to-inner", "cases/inner",
                        "to-unmade", "cases/unmade",
                        "to-findings", "out/findings",
                        "cases/inner/link", "linked",
                        "cases/link", "linked-later",
                        "other/findings", "cases/inner")
                .forEach((name, target) -> link(folder.resolve(name), folder.resolve(target)));
        Map<Path, String> before = contents();
        out = folder.resolve(reports);

        for (String option : List.of("--baseline", "--corpus")) {
            Cli run = gate(option, folder.resolve(cases));
            assertThat(run.exitCode()).isEqualTo(REFUSED);
            assertThat(run.err()).contains("--out", option, "its own findings");
        }
        assertThat(contents()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--out corpus/reports", "--corpus reports", "--baseline ."})
    void refusesThatForTheDefaultFoldersToo(String options) throws Exception {
        List<String> line = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "gate",
                "--target",
                "exec:" + folder.resolve("none")));
        line.addAll(List.of(options.split(" ", -1)));
        Process process = new ProcessBuilder(line)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).contains("its own findings");
        assertThat(process.waitFor()).isEqualTo(REFUSED);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void casesMayLieBesideTheReports() throws IOException {
        Path accepted = out.resolve("baseline/a.case");
        write(accepted, Files.readString(SAMPLES.resolve("sample.case")));

        assertThat(gate("--baseline", out.resolve("baseline"), "--corpus", out.resolve("findings-kept"))
                        .exitCode())
                .isEqualTo(NO_SERVER);
        assertThat(accepted).exists();
    }

    private Cli gate(Object... options) {
        return Cli.run(Stream.concat(
                        Stream.of("gate", "--target", "exec:" + folder.resolve("none"), "--out", out),
                        Stream.of(options))
                .toArray());
    }

    private Cli report() {
        return Cli.run("report", SAMPLES.resolve("run"), "--out", out);
    }

    private Cli matrix() throws IOException {
        String sample = Files.readString(SAMPLES.resolve("run/report.json"));
        write(folder.resolve("fork/report.json"), sample.replaceFirst("(\"name\" ?: )\"redis\"", "$1\"fork\""));
        return Cli.run("report", SAMPLES.resolve("run"), folder.resolve("fork"), "--out", out);
    }

    private Map<Path, String> contents() throws IOException {
        return contents(folder);
    }

    private static Map<Path, String> contents(Path root) throws IOException {
        Map<Path, String> texts = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                texts.put(file, Files.readString(file));
            }
        }
        return texts;
    }

    private static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }

    private static void link(Path link, Path target) {
        try {
            Files.createDirectories(link.getParent());
            Files.createSymbolicLink(link, target);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
