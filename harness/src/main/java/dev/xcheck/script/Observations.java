package dev.xcheck.script;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import java.util.ArrayList;
import java.util.List;

/** Collects the answers to queries, each with the database that the last SELECT among the queries has chosen. */
public final class Observations {
    private final List<Trace.Observation> all = new ArrayList<>();
    private int database;

    public void add(List<Bytes> query, Reply reply) {
        if (query.get(0).is("SELECT")) {
            database = (int) query.get(1).integer().orElseThrow();
        } else {
            all.add(new Trace.Observation(database, query, reply));
        }
    }

    /** The one that the next query looks at. */
    public int database() {
        return database;
    }

    /** A list that follows later answers. */
    public List<Trace.Observation> all() {
        return all;
    }
}
