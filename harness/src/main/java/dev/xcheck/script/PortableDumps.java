package dev.xcheck.script;

import dev.xcheck.model.reply.Bytes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** The ordinary commands that show a stream on a server whose XINFO STREAM FULL does not. */
final class PortableDumps {
    /** More pending records than any script makes. */
    private static final Bytes ALL = Bytes.of(1_000_000);

    private PortableDumps() {}

    /** Queries for everything in these keys, and in any groups of theirs with these names. */
    static List<List<Bytes>> of(Collection<Bytes> keys, Collection<Bytes> groups) {
        List<List<Bytes>> queries = new ArrayList<>();
        for (Bytes key : keys) {
            queries.add(List.of(Bytes.of("XRANGE"), key, Bytes.of("-"), Bytes.of("+")));
            queries.add(List.of(Bytes.of("XLEN"), key));
            queries.add(List.of(Bytes.of("TYPE"), key));
            queries.add(List.of(Bytes.of("XINFO"), Bytes.of("STREAM"), key));
            if (!groups.isEmpty()) {
                queries.add(List.of(Bytes.of("XINFO"), Bytes.of("GROUPS"), key));
            }
            for (Bytes group : groups) {
                queries.add(List.of(Bytes.of("XPENDING"), key, group, Bytes.of("-"), Bytes.of("+"), ALL));
                queries.add(List.of(Bytes.of("XINFO"), Bytes.of("CONSUMERS"), key, group));
            }
        }
        return queries;
    }
}
