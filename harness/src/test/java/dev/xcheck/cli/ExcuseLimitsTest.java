package dev.xcheck.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.planted.PlantedModule;
import dev.xcheck.target.TestServers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each excuse beside a bug that it must not cover, planted in a real server and replayed as a user would. */
@Tag("slow")
class ExcuseLimitsTest {
    private static final String MISORDERED =
            "CONFIG SET stream-node-max-entries 3; XADD s 5-0 f v; XADD s 7-0 f v; XDEL s 7-0; "
                    + "XTRIM s MINID 6-0; XSETID s 7-0 MAXDELETEDID 1-0; XSETID s 1-0; XADD s 2-0 f v; ";

    @TempDir
    static Path folder;

    private static PlantedModule module;

    @BeforeAll
    static void compile() throws IOException, InterruptedException {
        module = PlantedModule.compile(folder);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            value = {
                "a deadline at the limit, and another key | migrate | on MIGRATE KEYS before UNLINK {x}near"
                        + " | XADD {x}far 1-0 f v; PEXPIREAT {x}far 9223372036854775807; XADD {x}near 1-0 f v; CLUSTER KEYSLOT {x}far",
                "a key that is soon to expire, and its copy | replica | replica on XACK drop"
                        + " | XADD s 1-0 f v; XGROUP CREATE s g 0; XREADGROUP GROUP g c STREAMS s >; XACK s g 1-0; EXPIRE s 30",
                "a misordered stream, and the next of its name | state | on XADD s 9-0 * * also XDEL s 9-0" + " | "
                        + MISORDERED + "DEL s; XADD s 9-0 f v",
                "a timeout that is overdue at the end | blocking | on XREAD BLOCK 100 replace 100 0"
                        + " | @1 XREAD BLOCK 100 STREAMS s $; !wait 500",
                "a timeout that is overdue when an entry comes | blocking | on XREAD BLOCK 100 replace 100 0"
                        + " | @1 XREAD BLOCK 100 STREAMS s $; !wait 500; XADD s 1-0 f v",
                "a misordered stream, and another key | state | on XADD t 2-0 * * also XDEL t 2-0"
                        + " | XADD t 1-0 f v; " + MISORDERED + "XADD t 2-0 f v"
            })
    void aBugBesideAnExcuseFails(String name, String check, String bug, String steps) throws IOException {
        Cli stock = replay("redis-8.2.3", steps);
        Cli faulty = replay(
                "redis-8.2.3",
                steps,
                "--server-arg=--loadmodule",
                "--server-arg=" + module.library(),
                "--server-arg=" + bug);

        assertThat(stock.exitCode()).as(stock.out()).isZero();
        assertThat(faulty.exitCode()).as(faulty.out()).isEqualTo(1);
        assertThat(faulty.out()).contains(", check " + check);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                MISORDERED + "RENAME s t; XADD t 5-0 f v",
                "CONFIG SET stream-node-max-entries 3; XADD s 5-0 f v; XADD s 7-0 f v; XDEL s 7-0; XTRIM s MINID 7-0; XTRIM s MINID 8-0; "
                        + "XSETID s 7-0 MAXDELETEDID 1-0; XSETID s 1-0; XADD s 2-0 f v; XADD s 3-0 f v"
            })
    void aMisorderedStreamStaysExcusedUnderANewNameAndInACopy(String steps) throws IOException {
        Cli run = replay("redis-8.2.3", steps);

        assertThat(run.exitCode()).as(run.out()).isZero();
        assertThat(run.out()).contains("setid-back-hides-entry");
    }

    @ParameterizedTest
    @CsvSource({"t, 1", "s, 0"})
    void aKnownDefectCancelsAWrittenReplyOnlyOnItsOwnKey(String key, int exitCode) throws IOException {
        Path stored = Files.writeString(folder.resolve("written.case"), """
                xcheck-case: 1
                title: A length that no server gives

                > XADD s 1-0 f v
                > XADD s 2-0 f v
                > XADD s 3-0 f v
                > XGROUP CREATE s g 0
                > XREADGROUP GROUP g c COUNT 1 STREAMS s >
                > XCLAIM s g c 0 LASTID 3-0
                > XLEN %s
                (integer) 5
                """.formatted(key));

        Cli run = replay("redis-8.2.3", stored);

        assertThat(run.out()).contains("lastid-stale-lag");
        assertThat(run.exitCode()).as(run.out()).isEqualTo(exitCode);
    }

    @Test
    void anAssertionThatIsAcceptedInAClusterIsNewOnALoneServer() throws IOException {
        Path baseline = Files.createDirectories(folder.resolve("baseline"));
        Files.writeString(baseline.resolve("in-a-cluster.case"), """
        xcheck-case: 1
        title: A node fails an assertion
        check: crash
        signature: crash|server||assertion failed: 1 == 2
        compare: migrate

        > XLEN s
        """);

        Cli run = replay(
                "redis-8.2.3",
                "XLEN s",
                "--baseline=" + baseline,
                "--server-arg=--loadmodule",
                "--server-arg=" + module.library(),
                "--server-arg=on XLEN * before DEBUG ASSERT");

        assertThat(run.exitCode()).as(run.out()).isEqualTo(1);
    }

    private static Cli replay(String release, String steps, String... options) throws IOException {
        return replay(release, Files.writeString(folder.resolve("script.redis"), steps.replace("; ", "\n")), options);
    }

    private static Cli replay(String release, Path script, String... options) {
        return Cli.run(Stream.concat(
                        Stream.of(
                                "replay",
                                script,
                                "--target",
                                TestServers.named(release),
                                "--jobs",
                                1,
                                "--out",
                                folder.resolve("out")),
                        Stream.of(options))
                .toArray());
    }
}
