package dev.xcheck.benchmark;

import dev.xcheck.campaign.Budget;
import dev.xcheck.target.external.ExternalServerOptions;
import dev.xcheck.target.resolve.TargetParser;
import dev.xcheck.target.run.ServerTarget;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The options that every measurement takes. */
final class Setup {
    @Option(names = "--target", required = true, paramLabel = "T", description = "A local server, as for xcheck.")
    String targetName = "";

    @Option(names = "--seed", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
    long seed = 1;

    ServerTarget target() {
        return TargetParser.resolve(
                Optional.of(targetName), List.of(), ExternalServerOptions.CAREFUL, System.err::println);
    }

    Budget budget(int seconds) {
        return new Budget(seed, Long.MAX_VALUE, Optional.of(Duration.ofSeconds(seconds)));
    }
}
