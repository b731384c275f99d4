package dev.xcheck.cli;

import dev.xcheck.corpus.Corpus;
import dev.xcheck.generate.Generator;
import dev.xcheck.generate.Plan;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Protocol;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Has a second core read the corpus and load the generator and the model, while the first starts the server. */
final class Preload {
    private Preload() {}

    /** Whatever goes wrong here goes wrong again where it is needed, and is reported there. */
    static void inBackground() {
        var unused = CompletableFuture.runAsync(Preload::load);
    }

    private static void load() {
        Corpus.bundled();
        Plan plan = new Plan(
                Profile.named("redis-8.2"),
                Generator.commands(),
                EnumSet.allOf(Protocol.class),
                Set.of(),
                Set.of(),
                false);
        Generator.script(plan, 0, 0);
    }
}
