package dev.xcheck.target.run;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Observations;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import dev.xcheck.target.resp.Pipeline;
import dev.xcheck.target.resp.ServerFaultException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Has the server copy one script's data by each {@link RoundTrip}, and reads the original and the copy. */
final class RoundTripRunner {
    private final ServerSet servers;
    private final Script script;
    private final Set<RoundTrip> finalChecks;
    private final boolean writesAof;
    private final List<Trace.Copy> copies = new ArrayList<>();
    private @Nullable List<List<Bytes>> queries;
    private Optional<RoundTrip> underWay = Optional.empty();

    RoundTripRunner(ServerSet servers, Script script) {
        this.servers = servers;
        this.script = script;
        finalChecks = script.settings().finalChecks();
        writesAof = script.has(RoundTrip.AOF) || script.has(RoundTrip.KILL);
    }

    /** Sets up what must see the script from its first step. */
    void begin() {
        if (script.has(RoundTrip.KILL)) {
            // The new process loads any snapshot in its folder, which must not be an earlier script's.
            control().send(Bytes.list("SAVE"), mayBeSavingAlready -> {});
        }
        if (needsReplica(0) && script.steps().stream().noneMatch(Step.JoinReplica.class::isInstance)) {
            joinReplica();
        } else {
            leaveReplica();
        }
        startAof();
    }

    void reload(int step) {
        replaceData(RoundTrip.RELOAD, step, "DEBUG RELOAD", Bytes.list("DEBUG", "RELOAD"));
    }

    void restore(int step, Bytes key) {
        Reply dump = ServerFaultException.unlessRefused("DUMP", control().ask(List.of(Bytes.of("DUMP"), key)));
        if (dump instanceof Reply.Bulk payload) {
            List<Bytes> restore = Bytes.list("RESTORE", key, 0, payload.value(), "REPLACE");
            replaceData(RoundTrip.RESTORE, step, "RESTORE", restore);
        } else {
            copy(RoundTrip.RESTORE, step, () -> {});
        }
    }

    /** The replica and the append-only file then start again from the new server's data. */
    void takeOver(int index, Step.Takeover step) {
        boolean followed = servers.followingReplica().isPresent() || step instanceof Step.Failover;
        copy(step.roundTrip().orElseThrow(), index, () -> {
            if (step instanceof Step.Failover) {
                servers.failOver();
            } else {
                restart(step instanceof Step.Restart);
            }
            control().speak(script.protocol());
        });
        if (followed && needsReplica(index + 1)) {
            joinReplica();
        }
        startAof();
    }

    /** A server that xcheck starts has no append-only file, and so is told to load it. */
    private void restart(boolean saving) {
        leaveReplica();
        if (saving) {
            control().call("SAVE");
        }
        servers.primary().restart();
        if (!saving) {
            aof().load();
        }
    }

    private boolean needsReplica(int fromStep) {
        return finalChecks.contains(RoundTrip.REPLICA)
                || script.steps().subList(fromStep, script.steps().size()).contains(new Step.Failover());
    }

    /** Makes the migrations that the script's final checks ask for. Its clients may still be blocked. */
    void migrate() {
        finalChecks.stream().filter(RoundTrip::isMigration).forEach(way -> along(way, () -> migrate(way)));
    }

    private void migrate(RoundTrip way) {
        List<Bytes> keys = List.copyOf(script.keys());
        List<Trace.Observation> original = dump();
        ClusterNodes nodes = servers.cluster();
        nodes.target().parameters().set(nodes.source().parameters().read());
        if (way == RoundTrip.MIGRATE) {
            nodes.migrate(keys);
        } else {
            nodes.migrateAtomically(keys.get(0));
        }
        Map<Integer, Optional<Reply>> readers = servers.clients().awaitRedirections();
        servers.changeNodes();
        control().speak(script.protocol());
        keep(way, script.steps().size() - 1, original, dump(), readers);
    }

    /** For a replica that follows already, this brings it up to date, node settings included. */
    void joinReplica() {
        along(RoundTrip.REPLICA, () -> servers.replica().follow());
    }

    /** Makes the other copies that the script's final checks ask for. */
    void end() {
        int last = script.steps().size() - 1;
        if (finalChecks.contains(RoundTrip.REPLICA)) {
            along(RoundTrip.REPLICA, () -> {
                List<Trace.Observation> original = dump();
                keep(RoundTrip.REPLICA, last, original, servers.replica().read(queries(), script.protocol()), Map.of());
            });
        }
        if (finalChecks.contains(RoundTrip.AOF)) {
            along(RoundTrip.AOF, () -> copy(RoundTrip.AOF, last, aof()::load));
        }
        if (writesAof) {
            along(RoundTrip.AOF, aof()::stop);
        }
        if (finalChecks.contains(RoundTrip.REWRITE)) {
            along(
                    RoundTrip.REWRITE,
                    () -> copy(RoundTrip.REWRITE, last, () -> {
                        aof().rewrite();
                        aof().load();
                    }));
        }
    }

    /** Those that were read to the end. */
    List<Trace.Copy> copies() {
        return List.copyOf(copies);
    }

    /** The round trip in progress when the fault came, unless it was a step of the script. */
    Optional<RoundTrip> underWay() {
        return underWay;
    }

    private void startAof() {
        if (writesAof) {
            along(RoundTrip.AOF, aof()::start);
        }
        if (script.has(RoundTrip.KILL)) {
            aof().syncAlways();
        }
    }

    private AppendOnlyFile aof() {
        return new AppendOnlyFile(servers.primary());
    }

    private void leaveReplica() {
        servers.followingReplica().ifPresent(replica -> along(RoundTrip.REPLICA, replica::leave));
    }

    /**
     * New data wakes blocked readers, and they change it. So while there are any, the copy is read inside a
     * transaction, before they run.
     */
    private void replaceData(RoundTrip roundTrip, int step, String name, List<Bytes> command) {
        if (!servers.clients().anyBlocked()) {
            copy(
                    roundTrip,
                    step,
                    () -> control().send(command, reply -> ServerFaultException.unlessRefused(name, reply)));
            return;
        }
        List<Trace.Observation> original = dump();
        control().demand("MULTI");
        control().send(command, queued -> {});
        dump();
        List<Reply> replies = control().call("EXEC").items();
        if (replies.size() != 1 + queries().size()) {
            throw ServerFaultException.outOfStep("missing reply");
        }
        ServerFaultException.unlessRefused(name, replies.get(0));
        Observations copied = new Observations();
        for (int i = 0; i < queries().size(); i++) {
            copied.add(queries().get(i), replies.get(1 + i));
        }
        keep(roundTrip, step, original, copied.all(), Map.of());
    }

    private void copy(RoundTrip roundTrip, int step, Runnable copying) {
        List<Trace.Observation> original = dump();
        copying.run();
        keep(roundTrip, step, original, dump(), Map.of());
    }

    /** Adds the copy once TIME is answered, since its dumps may still be on their way. */
    private void keep(
            RoundTrip roundTrip,
            int step,
            List<Trace.Observation> original,
            List<Trace.Observation> copied,
            Map<Integer, Optional<Reply>> readers) {
        control().time(now -> copies.add(new Trace.Copy(roundTrip, step, original, copied, now, readers)));
    }

    private void along(RoundTrip roundTrip, Runnable action) {
        control().drain();
        underWay = Optional.of(roundTrip);
        action.run();
        control().drain();
        underWay = Optional.empty();
    }

    private List<Trace.Observation> dump() {
        return control().observe(queries());
    }

    private List<List<Bytes>> queries() {
        if (queries == null) {
            queries = StateQueries.inEach(script.databases(), StateQueries.whole(script, script.keys()));
        }
        return queries;
    }

    private Pipeline control() {
        return servers.primary().control();
    }
}
