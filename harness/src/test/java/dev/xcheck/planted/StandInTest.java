package dev.xcheck.planted;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.xcheck.campaign.Budget;
import dev.xcheck.campaign.RunOptions;
import dev.xcheck.campaign.Runs;
import dev.xcheck.check.CheckKind;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Release;
import dev.xcheck.oracle.CheckScope;
import dev.xcheck.result.Finding;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.Verdict;
import dev.xcheck.target.Target;
import dev.xcheck.target.TestServers;
import dev.xcheck.target.external.ExternalServerOptions;
import dev.xcheck.target.resolve.TargetParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The gate on stock servers that a module makes act as later releases. {@code standin/module.h} says how. */
@Tag("planted")
class StandInTest {
    /** A stand-in composes commands on a scratch key, so it cannot be a node, and its side effects are its own. */
    private static final Set<CheckKind> CHECKS = Stream.of(CheckKind.values())
            .filter(check -> !check.isOfSideEffect() && check != CheckKind.UPGRADE && check != CheckKind.MIGRATE)
            .collect(toSet());

    private static final Set<Quirk> OF_SIDE_EFFECTS =
            Set.of(Quirk.EXACT_TRIM_KEEPS_LIMIT, Quirk.NAME_TAKEN_FOR_STREAMS, Quirk.SWAP_UNSIGNALLED);
    private static final RunOptions OPTIONS = Runs.options(CheckScope.EVERYTHING.withChecks(CHECKS));

    private static Path modules;

    @TempDir
    Path out;

    @BeforeAll
    static void compileTheModules(@TempDir Path folder) throws IOException, InterruptedException {
        modules = folder;
        for (String product : List.of("redis", "valkey")) {
            PlantedModule.compile("standin/" + product + ".c", folder.resolve(product + ".so"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"redis-8.10", "redis-8.12", "valkey-9.2"})
    void passesAndShowsTheSwitchesOfItsRelease(String line) {
        RunResult run = Runs.on(standIn(line, ""), OPTIONS, campaign -> campaign.gate(Budget.GATE));
        assertThat(run.findings())
                .filteredOn(finding -> finding.status().isUnexcused())
                .extracting(Finding::script)
                .isEmpty();
        assertThat(run.verdict()).isEqualTo(Verdict.PASS);
        assertThat(run.server().switches().switches())
                .hasSameElementsAs(Profile.named(line).switches().stream()
                        .filter(on -> !on.probe().isEmpty()
                                && on != Quirk.TERSE_UNKNOWN_COMMAND
                                && !(on instanceof Quirk quirk && OF_SIDE_EFFECTS.contains(quirk)))
                        .toList());
    }

    @ParameterizedTest
    @CsvSource({
        "redis-8.10, maxcount-per-stream",
        "redis-8.10, maxsize-ignored",
        "redis-8.10, delivers-past-limit",
        "redis-8.10, count-wraps",
        "redis-8.12, lowers-to-zero",
        "redis-8.12, delref-unsent",
        "valkey-9.2, acked-ignores-pending",
        "valkey-9.2, delref-keeps-records",
        "valkey-9.2, xlen-trips-watch"
    })
    void failsOnABugInTheNewBehaviour(String line, String bug) {
        Gates.assertFails(standIn(line, bug), OPTIONS, Budget.GATE, out);
    }

    static Stream<Named<String>> besideKnownDefects() {
        return Stream.of(Named.of("negative-lag-unloadable", "refuses-caught-up-group"));
    }

    @ParameterizedTest
    @MethodSource("besideKnownDefects")
    void failsOnASecondBugBesideAKnownDefect(String bug) {
        Gates.assertFails(standIn("redis-8.10", bug), OPTIONS, Budget.GATE, out);
    }

    private static Target standIn(String line, String bug) {
        Release release = Profile.release(line);
        String stock = TestServers.named(release.product().equals("redis") ? "redis-8.8.0" : "valkey-9.1.0");
        assumeTrue(stock.startsWith("exec:"), "a server in a container cannot load the module");
        List<String> arguments = List.of(
                "--loadmodule", modules.resolve(release.product() + ".so").toString(), release.version(), bug);
        return TargetParser.resolve(Optional.of(stock), arguments, ExternalServerOptions.CAREFUL, progress -> {})
                .at(Optional.empty(), CHECKS);
    }
}
