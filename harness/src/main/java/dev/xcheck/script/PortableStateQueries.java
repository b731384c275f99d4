package dev.xcheck.script;

import dev.xcheck.model.reply.Bytes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The ordinary commands that show a stream on a server whose XINFO STREAM FULL does not. */
final class PortableStateQueries {
    /** More pending records than any script makes. */
    private static final Bytes ALL = Bytes.of(1_000_000);

    private final Map<Bytes, Set<Bytes>> groupsByKey = new HashMap<>();

    /** Notes the groups that a command may give to a key. XINFO GROUPS shows any others. */
    void follow(Step.Command command) {
        List<Bytes> keys = CommandSpecs.keys(command);
        if (!keys.isEmpty()) {
            Set<Bytes> groups = groupsOf(keys.get(keys.size() - 1));
            groups.addAll(command.words(Role.GROUP));
            groups.addAll(groupsOf(keys.get(0)));
        }
    }

    /** Queries for everything in these keys. */
    List<List<Bytes>> of(Collection<Bytes> keys) {
        List<List<Bytes>> queries = new ArrayList<>();
        for (Bytes key : keys) {
            queries.add(List.of(Bytes.of("TYPE"), key));
            queries.add(List.of(Bytes.of("XRANGE"), key, Bytes.of("-"), Bytes.of("+")));
            queries.add(List.of(Bytes.of("XINFO"), Bytes.of("STREAM"), key));
            queries.add(List.of(Bytes.of("XINFO"), Bytes.of("GROUPS"), key));
            for (Bytes group : groupsOf(key)) {
                queries.add(List.of(Bytes.of("XPENDING"), key, group, Bytes.of("-"), Bytes.of("+"), ALL));
                queries.add(List.of(Bytes.of("XINFO"), Bytes.of("CONSUMERS"), key, group));
            }
        }
        return queries;
    }

    private Set<Bytes> groupsOf(Bytes key) {
        return groupsByKey.computeIfAbsent(key, absent -> new LinkedHashSet<>());
    }
}
