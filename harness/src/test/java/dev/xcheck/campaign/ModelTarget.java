package dev.xcheck.campaign;

import dev.xcheck.check.ExactFidelity;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Release;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.Observations;
import dev.xcheck.script.Script;
import dev.xcheck.script.Simulation;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Trace;
import dev.xcheck.script.Trace.Observation;
import dev.xcheck.target.Restrictions;
import dev.xcheck.target.Runner;
import dev.xcheck.target.ServerInfo;
import dev.xcheck.target.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * The model posing as a release, with blocking, timers and round trips. A replica and an AOF are perfect, so it has no
 * defect of those, and none that needs a trigger.
 *
 * @param misreport changes each of its replies
 */
record ModelTarget(Release release, Profile profile, String allocator, UnaryOperator<Reply> misreport)
        implements Target, Runner {
    ModelTarget(Release release, Profile profile) {
        this(release, profile, "jemalloc", reply -> reply);
    }

    @Override
    public Runner open() {
        return this;
    }

    @Override
    public ServerInfo server() {
        return new ServerInfo(
                release.product(),
                release.version(),
                "the model",
                Optional.empty(),
                Optional.empty(),
                Optional.of(allocator),
                ExactFidelity.PLAIN,
                Map.of(),
                List.of(),
                Restrictions.NONE);
    }

    @Override
    public Trace run(Script script) {
        Simulation server = new Simulation(script, new ModelRunner(script, profile), Simulation.START, 0);
        List<Trace.Exchange> exchanges = new ArrayList<>();
        List<Trace.Copy> copies = new ArrayList<>();
        for (List<List<Bytes>> queries : StateQueries.of(script, StateQueries.XINFO_FULL)) {
            long before = server.now();
            Outcome outcome = server.playNext();
            exchanges.add(new Trace.Exchange(
                    outcome.reply().map(misreport),
                    outcome.woken(),
                    read(server, queries),
                    new Trace.Span(before, server.now())));
        }
        List<Observation> whole = read(server, StateQueries.whole(script.keys()));
        script.settings()
                .finalChecks()
                .forEach(roundTrip ->
                        copies.add(new Trace.Copy(roundTrip, exchanges.size() - 1, whole, whole, server.now())));
        return new Trace(script, exchanges, copies, Optional.empty());
    }

    private List<Observation> read(Simulation server, List<List<Bytes>> queries) {
        Observations answers = new Observations();
        int database = 0;
        for (List<Bytes> query : queries) {
            database = query.get(0).is("SELECT") ? (int) query.get(1).integer().orElseThrow() : database;
            answers.add(query, misreport.apply(server.runner().in(database).read(query, server.now())));
        }
        return answers.all();
    }

    @Override
    public void close() {}
}
