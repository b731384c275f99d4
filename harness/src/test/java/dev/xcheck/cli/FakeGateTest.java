package dev.xcheck.cli;

import static java.util.function.Predicate.not;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.target.TestServers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The gate as the maintainer of a fake uses it, on a copy of fakeredis that the test edits. */
@Tag("slow")
class FakeGateTest {
    private static final String DELETES_CONSUMER = "del self.consumers[consumer_name]";
    private static final String KEPT_RECORDS = "XGROUP DELCONSUMER leaves pending records that should not be there";

    @TempDir
    Path folder;

    private String target;
    private String stock;

    @BeforeEach
    void copyThePackage() throws IOException {
        target = TestServers.fakeredis(folder);
        Path installed = TestServers.fakeredisPackage();
        try (Stream<Path> files = Files.walk(installed)) {
            for (Path file : files.toList()) {
                Files.copy(file, folder.resolve(installed.getParent().relativize(file)));
            }
        }
        stock = Files.readString(source());
    }

    @Test
    void failsOnARegressionAndLocksInAFix() throws IOException {
        Files.writeString(
                Files.createDirectory(folder.resolve("baseline")).resolve("accept.txt"),
                "\uFEFFwording  # our own\r\nwrong-error\r\naccepts-invalid\r\nform\r\n");
        Cli accepted = gate("accepted", "--update-baseline");
        assertThat(accepted.lastLine()).containsPattern("^PASS  fakeredis .*\\(9\\d% of those planned\\)");
        assertThat(accepted.out()).contains("accept.txt accepts wording");
        assertThat(accepted.out().lines()).hasSizeBetween(20, 50);
        assertThat(Files.readString(folder.resolve("accepted/junit.xml")))
                .contains("name=\"An error reply closes the connection [");

        edit("del self.pel[parsed]", "pass");
        assertThat(gate("regressed").exitCode()).isEqualTo(1);
        assertThat(changes("accepted", "regressed"))
                .filteredOn(line -> line.startsWith("new"))
                .singleElement()
                .asString()
                .startsWith("new       XACK leaves pending records that should not be there");

        edit(
                DELETES_CONSUMER,
                DELETES_CONSUMER
                        + "; self.pel = {id: it for id, it in self.pel.items() if it.consumer_name != consumer_name}");
        assertThat(gate("mended", "--update-baseline").exitCode()).isZero();
        assertThat(changes("accepted", "mended")).anyMatch(line -> line.startsWith("fixed     " + KEPT_RECORDS));

        Files.writeString(source(), stock);
        Cli undone = gate("undone");
        assertThat(undone.exitCode()).isEqualTo(1);
        assertThat(undone.out()).containsPattern("NEW.*" + KEPT_RECORDS);
    }

    @Test
    void aLineOfAcceptTxtThatNamesNothingIsRefused() throws IOException {
        Files.writeString(
                Files.createDirectory(folder.resolve("baseline")).resolve("accept.txt"),
                "wording\nmissing-field: groups\n");

        Cli refused = gate("refused");

        assertThat(refused.exitCode()).isEqualTo(2);
        assertThat(refused.err()).contains("accept.txt", "2", "'groups' does not start with a command");
    }

    private Cli gate(String out, Object... more) {
        return Cli.run(Stream.concat(
                        Stream.of(
                                "gate",
                                "--target",
                                target,
                                "--scripts",
                                12,
                                "--only",
                                "XACK,XGROUP",
                                "--baseline",
                                folder.resolve("baseline"),
                                "--out",
                                folder.resolve(out)),
                        Stream.of(more))
                .toArray());
    }

    private List<String> changes(String earlier, String later) {
        return Cli.run("report", folder.resolve(earlier), folder.resolve(later), "--out", folder.resolve("changes"))
                .out()
                .lines()
                .takeWhile(not(String::isEmpty))
                .toList();
    }

    private void edit(String old, String changed) throws IOException {
        assertThat(stock).containsOnlyOnce(old);
        Files.writeString(source(), stock.replace(old, changed));
    }

    private Path source() {
        return folder.resolve("fakeredis/model/_stream.py");
    }
}
