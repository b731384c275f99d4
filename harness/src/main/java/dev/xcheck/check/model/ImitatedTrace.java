package dev.xcheck.check.model;

import dev.xcheck.check.ExactFidelity;
import dev.xcheck.check.Suppressions;
import dev.xcheck.check.effects.MemoryChecker;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.Observations;
import dev.xcheck.script.Script;
import dev.xcheck.script.Simulation;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The trace that a server would give if it were the model. It has the copies of its final checks, and no side effects.
 */
public final class ImitatedTrace {
    private ImitatedTrace() {}

    public static Trace of(Script script, Profile profile) {
        Simulation simulation = new Simulation(script, new ModelRunner(script, profile), Simulation.START, 0);
        List<Trace.Exchange> exchanges = new ArrayList<>();
        for (List<List<Bytes>> queries : StateQueries.of(script, StateQueries.XINFO_FULL)) {
            long start = simulation.now();
            Outcome outcome = simulation.playNext();
            exchanges.add(new Trace.Exchange(
                    outcome.reply(),
                    outcome.woken(),
                    answers(queries, simulation.runner(), simulation.now()),
                    new Trace.Span(start, simulation.now())));
        }
        Trace steps = new Trace(script, exchanges, List.of(), Optional.empty());
        if (script.settings().finalChecks().isEmpty()) {
            return steps;
        }
        return new Trace(
                script,
                exchanges,
                copies(steps, profile),
                Optional.empty(),
                script.needsCluster()
                        ? MemoryChecker.imitate(simulation.runner().model(), profile)
                        : steps.residue());
    }

    private static List<Trace.Copy> copies(Trace trace, Profile profile) {
        Script script = trace.script();
        ExpectedCopies expected = ModelChecker.check(trace, profile, ExactFidelity.PLAIN, new Suppressions())
                .copies();
        List<List<Bytes>> queries = StateQueries.inEach(script.databases(), StateQueries.whole(script, script.keys()));
        List<Trace.Observation> original = answers(queries, new ModelRunner(expected.primary()), expected.end());
        int last = script.steps().size() - 1;
        return script.settings().finalChecks().stream()
                .map(way -> new Trace.Copy(
                        way, last, original, answers(queries, expected.of(way, last), expected.end()), expected.end()))
                .toList();
    }

    private static List<Trace.Observation> answers(List<List<Bytes>> queries, ModelRunner model, long now) {
        Observations answers = new Observations();
        queries.forEach(query -> answers.add(query, model.in(answers.database()).read(query, now)));
        return answers.all();
    }
}
