package dev.xcheck.cli;

import dev.xcheck.check.CheckKind;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.oracle.CheckScope;
import dev.xcheck.result.Shard;
import dev.xcheck.script.BadInputException;
import dev.xcheck.script.syntax.CommandSpecs;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the commands that generate scripts. */
final class GenerateOptions {
    @Option(names = "--seed", paramLabel = "N", description = "Default: 1 for gate; for fuzz, random and printed.")
    private @Nullable Long seed;

    @Option(names = "--scripts", paramLabel = "N", description = "How many scripts to generate, over all shards.")
    private @Nullable Long scripts;

    @Option(names = "--shard", paramLabel = "I/N", description = "This machine's share of the scripts, I from 0.")
    private Shard shard = Shard.WHOLE;

    @Option(
            names = "--only",
            paramLabel = "CMD",
            split = ",",
            description = "Generate only these commands, and those that build state.")
    private List<String> only = new ArrayList<>();

    @Option(names = "--skip", paramLabel = "CMD", split = ",", description = "Never generate these commands.")
    private List<String> skip = new ArrayList<>();

    @Option(names = "--resp", paramLabel = "2|3", description = "Generate for one protocol. Default: both.")
    private @Nullable Integer resp;

    Optional<Long> seed() {
        return Optional.ofNullable(seed);
    }

    Optional<Long> scripts() {
        if (scripts != null && scripts < 1) {
            throw new BadInputException("--scripts takes a number from 1, not " + scripts);
        }
        return Optional.ofNullable(scripts);
    }

    Shard shard() {
        return shard;
    }

    CheckScope scope(Set<CheckKind> checks) {
        Set<String> wanted = commands("--only", only);
        Set<String> skipped = commands("--skip", skip);
        if (!wanted.isEmpty() && skipped.containsAll(wanted)) {
            throw new BadInputException("--skip leaves out all that --only asks for");
        }
        return new CheckScope(checks, wanted, skipped, protocols());
    }

    /** A command with subcommands, such as XGROUP, stands for them all. */
    private static Set<String> commands(String option, List<String> names) {
        Set<String> commands = new TreeSet<>();
        for (String typed : names) {
            String name = typed.strip().toUpperCase(Locale.ROOT).replaceAll("[\\s|_-]+", " ");
            List<String> meant = CommandSpecs.names().stream()
                    .filter(command -> command.equals(name) || command.startsWith(name + " "))
                    .toList();
            if (meant.isEmpty()) {
                throw new BadInputException(
                        option + ": '" + typed + "' is not one of " + String.join(", ", CommandSpecs.names()));
            }
            commands.addAll(meant);
        }
        return commands;
    }

    private Set<Protocol> protocols() {
        Set<Protocol> protocols = EnumSet.allOf(Protocol.class);
        protocols.removeIf(protocol -> resp != null && resp != protocol.version());
        if (protocols.isEmpty()) {
            throw new BadInputException("--resp takes 2 or 3, not " + resp);
        }
        return protocols;
    }
}
