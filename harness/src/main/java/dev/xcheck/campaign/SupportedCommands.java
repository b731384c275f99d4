package dev.xcheck.campaign;

import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Severity;
import dev.xcheck.generate.Generator;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.Script;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * The commands that another implementation lacks. A release of Redis or Valkey has those of its features.
 *
 * @param refusals a sighting for each
 */
record SupportedCommands(Set<String> lacking, List<Failure> refusals) {
    static final SupportedCommands WHOLE = new SupportedCommands(Set.of(), List.of());

    /** Sends each name with no arguments, which a server that has the command refuses in other words. */
    static SupportedCommands ask(Workers workers, ExpectedBehaviour behaviour, Profile profile) {
        QuirkAttribution attribution = new QuirkAttribution(Set.of(CheckKind.REPLY), behaviour);
        Set<String> lacking = new TreeSet<>();
        List<Failure> refusals = new ArrayList<>();
        for (String command : Generator.commands()) {
            Script bare = Script.of(command);
            boolean needsArguments =
                    new ModelRunner(bare, profile).read(Bytes.list(command.split(" ", -1)), 0) instanceof Reply.Failure;
            if (needsArguments || command.endsWith(" HELP")) {
                workers.run(bare).stream()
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
