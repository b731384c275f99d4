package dev.xcheck.report.html;

import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.result.RunStats;
import dev.xcheck.result.RunStats.Outcomes;
import dev.xcheck.script.syntax.CommandSpecs;
import java.util.List;
import java.util.stream.Stream;

/** What a run exercised, of the commands and options that its server has, as {@code coverage.html} shows it. */
record CoverageView(RunStats stats, Profile server) {

    record Hits(String name, long hits) {}

    /** The shares are of the most used command. */
    record Command(String name, long ok, long error, double okShare, double errorShare, List<Hits> options) {
        boolean used() {
            return ok + error > 0;
        }
    }

    /** How many of some kind were exercised. */
    record Share(long hit, long all) {
        @Override
        public String toString() {
            return hit + " of " + all;
        }
    }

    List<Command> commands() {
        double most = stats.byCommand().values().stream()
                .mapToLong(one -> one.ok() + one.error())
                .max()
                .orElse(1);
        return CommandSpecs.names().stream()
                .filter(server::knows)
                .map(name -> {
                    Outcomes outcomes = stats.byCommand().getOrDefault(name, new Outcomes(0, 0));
                    return new Command(
                            name,
                            outcomes.ok(),
                            outcomes.error(),
                            Chart.percent((double) outcomes.ok(), most),
                            Chart.percent((double) outcomes.error(), most),
                            options(name));
                })
                .toList();
    }

    private List<Hits> options(String command) {
        Stream<String> approximate =
                CommandSpecs.of(command).options().contains("MAXLEN") ? Stream.of("~") : Stream.empty();
        return Stream.concat(CommandSpecs.of(command).options().stream(), approximate)
                .filter(option -> server.knows(option)
                        && server.knows(command + " " + option)
                        && !CommandSpecs.of(command).refusedOptions().contains(option))
                .map(option -> new Hits(option, stats.byOption().getOrDefault(command + " " + option, 0L)))
                .toList();
    }

    List<Hits> marks() {
        return Mark.within(server).stream()
                .map(mark -> new Hits(mark.id(), stats.marks().getOrDefault(mark.id(), 0L)))
                .toList();
    }

    Share commandsUsed() {
        List<Command> all = commands();
        return new Share(all.stream().filter(Command::used).count(), all.size());
    }

    Share optionsUsed() {
        return met(commands().stream()
                .flatMap(command -> command.options().stream())
                .toList());
    }

    Share marksMet() {
        return met(marks());
    }

    private static Share met(List<Hits> all) {
        return new Share(all.stream().filter(one -> one.hits() > 0).count(), all.size());
    }
}
