package dev.xcheck.triage;

import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.oracle.Failure;
import dev.xcheck.script.Script;
import dev.xcheck.script.Simulation;
import dev.xcheck.shrink.FailingScript;
import dev.xcheck.shrink.Shrinker;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Shrinks a script on the model alone, keeping what its last step meets there. That costs no run on a slow server, and
 * the result most often fails as the script did.
 */
final class ModelShrinking {
    private static final int MOST_CANDIDATES = 150;

    /** The kind of reply that the last step gets, and the rules that it and the query after it meet. */
    private record Situation(String reply, Set<Mark> marks) {}

    private final Failure failure;
    private final Situation wanted;

    ModelShrinking(Failure failure) {
        this.failure = failure;
        this.wanted = situation(failure.upToMismatch());
    }

    /** Ever simpler scripts that meet the same. */
    List<Script> chain(Predicate<Script> isAllowed) {
        List<Script> chain = new ArrayList<>();
        Shrinker.shrink(
                new FailingScript(failure.upToMismatch(), failure.mismatch().step()),
                candidate -> Optional.of(candidate)
                        .filter(script ->
                                situation(script).equals(wanted) && isAllowed.test(script) && chain.add(script))
                        .map(script -> new FailingScript(script, script.steps().size() - 1)),
                failure.profile(),
                MOST_CANDIDATES,
                () -> false);
        return chain;
    }

    /** False if the candidate has lost what its last step needs to do anything at all, or to get its error. */
    boolean mayFail(Script candidate) {
        String reply = situation(candidate).reply();
        return reply.equals(wanted.reply())
                || (!reply.startsWith("-")
                        && !failure.mismatch().evidence().expected().isError());
    }

    private Situation situation(Script script) {
        Simulation simulation = Simulation.of(script, failure.profile());
        Outcome last = simulation.outcomes().get(script.steps().size() - 1);
        Set<Mark> marks = new HashSet<>(last.marks());
        if (failure.signature().field().equals("lag")) {
            script.keys()
                    .forEach(key -> marks.addAll(simulation
                            .runner()
                            .inspect(Bytes.list("XINFO", "GROUPS", key), simulation.now())
                            .marks()));
        }
        return new Situation(
                last.reply().map(ModelShrinking::kindOf).orElse("blocks") + " "
                        + last.woken().size(),
                marks);
    }

    private static String kindOf(Reply reply) {
        if (reply instanceof Reply.Failure error) {
            return "-" + error.text().chars().split("'", 2)[0];
        }
        return reply instanceof Reply.Nil || reply.equals(Reply.Int.of(0)) || reply.equals(Reply.Array.of())
                ? "nothing"
                : "something";
    }
}
