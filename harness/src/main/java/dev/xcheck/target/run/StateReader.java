package dev.xcheck.target.run;

import dev.xcheck.model.call.WokenClient;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Script;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Trace;
import dev.xcheck.target.resp.Pipeline;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the state after each step of one script, and collects what its blocked readers have got by then. */
final class StateReader {
    private final ServerSet servers;
    private final Script script;
    private final Set<Integer> databases;
    private final Set<Bytes> expiring;
    private final boolean timerServesReaders;

    StateReader(ServerSet servers, Script script, StateQueries.Style style) {
        boolean dumps = style != StateQueries.NOTHING;
        this.servers = servers;
        this.script = script;
        databases = script.databases();
        expiring = dumps && script.letsKeysExpire() ? script.keys() : Set.of();
        timerServesReaders = dumps && !StateQueries.areCut(script) && script.letsRecordsIdle();
    }

    /** Fills the draft in as the answers arrive, for a script in which no timer acts. */
    void sendAhead(TraceRecorder.Draft draft, List<List<Bytes>> dumps) {
        draft.state = control().observe(dumps);
        servers.clients().findWoken(woken -> draft.woken = woken);
    }

    /**
     * The queries are sent again if a timer may have acted between two of them. It may have expired a key, and EXISTS
     * removes each key that is due. Or it may have served a reader, whose key need not be among the step's.
     */
    void read(TraceRecorder.Draft draft, List<List<Bytes>> dumps) {
        List<List<Bytes>> queries = dumps;
        List<Trace.Observation> live = liveKeys();
        boolean steady = false;
        while (!steady) {
            draft.state = control().observe(queries);
            List<WokenClient> woken = servers.clients().takeWoken();
            draft.woken = Stream.concat(draft.woken.stream(), woken.stream()).toList();
            List<Trace.Observation> before = live;
            live = liveKeys();
            steady = live.equals(before);
            if (timerServesReaders && !woken.isEmpty()) {
                queries = StateQueries.withEveryKey(script, dumps);
                steady = false;
            }
        }
    }

    private List<Trace.Observation> liveKeys() {
        if (expiring.isEmpty()) {
            return List.of();
        }
        List<Trace.Observation> counts =
                control().observe(StateQueries.inEach(databases, List.of(Bytes.list("EXISTS", expiring))));
        control().drain();
        return counts;
    }

    private Pipeline control() {
        return servers.primary().control();
    }
}
