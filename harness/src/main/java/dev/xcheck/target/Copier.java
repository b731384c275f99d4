package dev.xcheck.target;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Dumps;
import dev.xcheck.script.Route;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Has the server copy one script's data by each {@link Route}, and reads the original and the copy. */
final class Copier {
    private final Rig rig;
    private final Script script;
    private final Set<Route> endings;
    private final AppendOnlyFile aof;
    private final List<Trace.Copy> copies = new ArrayList<>();
    private @Nullable List<List<Bytes>> queries;
    private Optional<Route> underWay = Optional.empty();

    Copier(Rig rig, Script script) {
        this.rig = rig;
        this.script = script;
        endings = script.settings().endings();
        aof = new AppendOnlyFile(rig.primary());
    }

    /** Sets up what must see the script from its first step. */
    void begin() {
        if (endings.contains(Route.REPLICA) && script.steps().stream().noneMatch(Step.JoinReplica.class::isInstance)) {
            joinReplica();
        } else {
            leaveReplica();
        }
        startAof();
    }

    void reload(int step) {
        replaceData(Route.RELOAD, step, "DEBUG RELOAD", Bytes.list("DEBUG", "RELOAD"));
    }

    void restore(int step, Bytes key) {
        Reply dump = Breakdown.unlessRefused("DUMP", control().ask(List.of(Bytes.of("DUMP"), key)));
        if (dump instanceof Reply.Bulk payload) {
            List<Bytes> restore = List.of(Bytes.of("RESTORE"), key, Bytes.of(0), payload.value(), Bytes.of("REPLACE"));
            replaceData(Route.RESTORE, step, "RESTORE", restore);
        } else {
            copy(Route.RESTORE, step, () -> {});
        }
    }

    void restart(int step) {
        boolean followed = rig.followingReplica().isPresent();
        leaveReplica();
        copy(Route.RELOAD, step, () -> {
            rig.primary().restart();
            control().speak(script.protocol());
        });
        if (followed) {
            joinReplica();
        }
        startAof();
    }

    /** For a replica that follows already, this brings it up to date, node settings included. */
    void joinReplica() {
        along(Route.REPLICA, () -> rig.replica().follow());
    }

    /** Makes the copies that the script's endings ask for. */
    void end() {
        int last = script.steps().size() - 1;
        if (endings.contains(Route.REPLICA)) {
            along(Route.REPLICA, () -> {
                List<Trace.Reading> original = dump();
                copies.add(new Trace.Copy(
                        Route.REPLICA, last, original, rig.replica().read(queries(), script.protocol())));
            });
        }
        if (endings.contains(Route.AOF)) {
            along(Route.AOF, () -> {
                copy(Route.AOF, last, aof::load);
                aof.stop();
            });
        }
        if (endings.contains(Route.REWRITE)) {
            along(
                    Route.REWRITE,
                    () -> copy(Route.REWRITE, last, () -> {
                        aof.rewrite();
                        aof.load();
                    }));
        }
    }

    /** Those that were read to the end. */
    List<Trace.Copy> copies() {
        return copies.stream()
                .filter(copy -> copy.copied().size() == queries().size())
                .toList();
    }

    /** The route that was being set up or taken when the run broke down, if that was not by a step of its own. */
    Optional<Route> underWay() {
        return underWay;
    }

    private void startAof() {
        if (endings.contains(Route.AOF)) {
            along(Route.AOF, aof::start);
        }
    }

    private void leaveReplica() {
        rig.followingReplica().ifPresent(replica -> along(Route.REPLICA, replica::leave));
    }

    /**
     * New data wakes blocked readers, and they change it. So while there are any, the copy is read inside a
     * transaction, before they run.
     */
    private void replaceData(Route route, int step, String name, List<Bytes> command) {
        if (!rig.clients().anyBlocked()) {
            copy(route, step, () -> control().send(command, reply -> Breakdown.unlessRefused(name, reply)));
            return;
        }
        List<Trace.Reading> original = dump();
        control().demand("MULTI");
        control().send(command, queued -> {});
        dump();
        List<Reply> replies = control().call("EXEC").items();
        if (replies.size() != 1 + queries().size()) {
            throw Breakdown.wrong("missing reply");
        }
        Breakdown.unlessRefused(name, replies.get(0));
        List<Trace.Reading> copied = new ArrayList<>();
        queries().forEach(query -> copied.add(new Trace.Reading(query, replies.get(1 + copied.size()))));
        copies.add(new Trace.Copy(route, step, original, copied));
    }

    private void copy(Route route, int step, Runnable copying) {
        List<Trace.Reading> original = dump();
        copying.run();
        copies.add(new Trace.Copy(route, step, original, dump()));
    }

    private void along(Route route, Runnable action) {
        control().drain();
        underWay = Optional.of(route);
        action.run();
        control().drain();
        underWay = Optional.empty();
    }

    private List<Trace.Reading> dump() {
        return control().readings(queries());
    }

    private List<List<Bytes>> queries() {
        if (queries == null) {
            queries = Dumps.whole(script.keys());
        }
        return queries;
    }

    private Pipeline control() {
        return rig.primary().control();
    }
}
