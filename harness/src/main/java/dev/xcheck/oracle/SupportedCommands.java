package dev.xcheck.oracle;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Severity;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Script;
import dev.xcheck.script.Simulation;
import dev.xcheck.script.syntax.CommandFlag;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.target.ServerPool;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The commands that another implementation lacks, with a failure for each. Redis has those of its features. */
public record SupportedCommands(Set<String> lacking, List<Failure> refusals) {

    /** Sends each name with no arguments, which a server that has the command refuses in other words. */
    static SupportedCommands ask(ServerPool pool, ExpectedBehaviour behaviour, Profile profile) {
        QuirkAttribution attribution = new QuirkAttribution(Set.of(CheckKind.REPLY), behaviour);
        Set<String> lacking = new TreeSet<>();
        List<Failure> refusals = new ArrayList<>();
        for (String command : behaviour.fidelity().isRedisDerived() ? Set.<String>of() : CommandSpecs.names()) {
            Script bare = Script.of(command);
            boolean needsArguments = Simulation.of(bare, profile).reply(0).orElse(null) instanceof Reply.Failure;
            if (profile.knows(command)
                    && !CommandSpecs.of(command).is(CommandFlag.STORES)
                    && (needsArguments || command.endsWith(" HELP"))) {
                pool.run(bare).stream()
                        .flatMap(trace -> attribution.check(trace, profile).failures().stream())
                        .filter(failure -> failure.mismatch().severity() == Severity.UNSUPPORTED)
                        .forEach(failure -> {
                            lacking.add(command);
                            refusals.add(failure);
                        });
            }
        }
        return new SupportedCommands(lacking, refusals);
    }
}
