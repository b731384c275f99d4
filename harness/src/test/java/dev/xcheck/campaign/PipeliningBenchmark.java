package dev.xcheck.campaign;

import dev.xcheck.corpus.Corpus;
import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Listener;
import dev.xcheck.finding.Run;
import dev.xcheck.finding.Severity;
import dev.xcheck.finding.Shard;
import dev.xcheck.target.Pace;
import dev.xcheck.target.ServerTarget;
import dev.xcheck.target.Targets;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One worker's rate on the same scripts, pipelined and with a round trip for each command. Takes a target's name. */
public final class PipeliningBenchmark {
    private static final Budget SCRIPTS = new Budget(1, 1_500, Optional.empty());
    private static final int WARMING_RUNS = 3;

    private PipeliningBenchmark() {}

    public static void main(String[] args) {
        ServerTarget target = Targets.resolve(Optional.of(args[0]), List.of(), System.err::println);
        for (int run = 0; run < WARMING_RUNS; run++) {
            fuzz(target, Pace.PIPELINED);
        }
        for (Pace pace : Pace.values()) {
            Run run = fuzz(target, pace);
            long commands = run.tally().commands();
            System.out.printf("%-10s  %,d commands  %,.0f a second%n", pace, commands, commands / run.seconds());
        }
    }

    private static Run fuzz(ServerTarget target, Pace pace) {
        Options options = new Options(
                Options.Scope.EVERYTHING.withChecks(Set.of(CheckKind.REPLY, CheckKind.STATE)),
                new Options.Expectation(false, Optional.empty(), Corpus.bundled(), List.of()),
                1,
                Shard.WHOLE,
                Severity.WORDING);
        try (Workers workers = new Workers(() -> target.open(pace, ServerTarget.TIMEOUT), 1)) {
            return new Campaign(workers, options, Listener.SILENT).fuzz(SCRIPTS);
        }
    }
}
