package dev.xcheck.campaign;

import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Severity;
import dev.xcheck.generate.Generator;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Playback;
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
record Vocabulary(Set<String> lacking, List<Sighting> refusals) {
    static final Vocabulary WHOLE = new Vocabulary(Set.of(), List.of());

    /** Sends each name with no arguments, which a server that has the command refuses in other words. */
    static Vocabulary ask(Workers workers, Standard standard, Profile profile) {
        Examiner examiner = new Examiner(Set.of(CheckKind.REPLY), standard);
        Set<String> lacking = new TreeSet<>();
        List<Sighting> refusals = new ArrayList<>();
        for (String command : Generator.commands()) {
            Script bare = Script.of(command);
            boolean needsArguments =
                    new Playback(bare, profile).read(Bytes.list(command.split(" ", -1)), 0) instanceof Reply.Failure;
            if (needsArguments || command.endsWith(" HELP")) {
                workers.run(bare).stream()
                        .flatMap(trace -> examiner.examine(trace, profile).sightings().stream())
                        .filter(sighting -> sighting.mismatch().severity() == Severity.UNSUPPORTED)
                        .forEach(sighting -> {
                            lacking.add(command);
                            refusals.add(sighting);
                        });
            }
        }
        return new Vocabulary(lacking, refusals);
    }
}
