package dev.xcheck.tools.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.campaign.Budget;
import dev.xcheck.campaign.Runs;
import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Severity;
import dev.xcheck.result.Finding;
import dev.xcheck.result.RunResult;
import dev.xcheck.target.TestServers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each repro.sh of a gate on another implementation tells that server from Redis. */
class KvrocksReprosTest {
    private static final int CANNOT_TELL = 125;

    @TempDir
    Path folder;

    @Test
    void eachFailsOnKvrocksAndPassesOnRedis() throws Exception {
        RunResult run = Runs.on(
                TestServers.target(TestServers.kvrocks()),
                Runs.options(),
                campaign -> campaign.gate(new Budget(1, 24, Optional.empty())));
        assertThat(run.stats().commands()).isGreaterThan(run.stats().planned() * 9 / 10);
        assertThat(run.findings())
                .hasSizeGreaterThan(60)
                .anyMatch(finding -> finding.signature().check() == CheckKind.BLOCKING);

        SoftAssertions softly = new SoftAssertions();
        try (ExportRig redis = new ExportRig("redis-8.2.3", folder);
                ExportRig kvrocks = ExportRig.kvrocks(folder)) {
            for (Finding finding : run.findings()) {
                Path repro = Files.writeString(
                        folder.resolve("repro.sh"),
                        Export.render(finding.asCase(), ExportFormat.SH, ExportRig.INTENDED));
                ExportRig.Result own = kvrocks.sh(repro);
                boolean inexpressible =
                        own.status() == CANNOT_TELL && own.output().contains("export it as");
                boolean unreadable = own.output().contains("Bad integer value");
                softly.assertThat(own.status())
                        .as("%s on Kvrocks: %s", finding.id(), own.output())
                        .isIn(inexpressible ? List.of(CANNOT_TELL) : unreadable ? List.of(1, CANNOT_TELL) : List.of(1));
                softly.assertThat(redis.sh(repro).status())
                        .as("%s on Redis", finding.id())
                        .isEqualTo(inexpressible ? CANNOT_TELL : 0);
                if (finding.severity() == Severity.CRASH || finding.script().needsOwnConnections()) {
                    kvrocks.restart();
                }
            }
        }
        softly.assertAll();
    }
}
