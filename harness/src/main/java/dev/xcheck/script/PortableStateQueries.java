package dev.xcheck.script;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.syntax.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The ordinary commands that show a stream on a server whose XINFO STREAM FULL does not. */
public final class PortableStateQueries implements StateQueries.Style {
    /** More pending records than any script makes. */
    private static final Bytes ALL = Bytes.of(1_000_000);

    private final Map<Bytes, Set<Bytes>> groupsByKey = new HashMap<>();

    /** Notes the groups that a command may give to a key. XINFO GROUPS shows any others. */
    @Override
    public void follow(Step.Command command) {
        List<Bytes> keys = command.keys();
        if (!keys.isEmpty()) {
            Set<Bytes> groups = groupsOf(keys.get(keys.size() - 1));
            groups.addAll(command.words(Role.GROUP));
            groups.addAll(groupsOf(keys.get(0)));
        }
    }

    @Override
    public List<List<Bytes>> of(Step step, Set<Bytes> keys, Set<Bytes> named, boolean whole) {
        List<List<Bytes>> queries = new ArrayList<>();
        for (Bytes key : whole ? keys : Set.<Bytes>of()) {
            queries.add(Bytes.list("TYPE", key));
            queries.add(Bytes.list("XRANGE", key, "-", "+"));
            queries.add(Bytes.list("XINFO", "STREAM", key));
            queries.add(Bytes.list("XINFO", "GROUPS", key));
            for (Bytes group : groupsOf(key)) {
                queries.add(Bytes.list("XPENDING", key, group, "-", "+", ALL));
                queries.add(Bytes.list("XINFO", "CONSUMERS", key, group));
            }
        }
        return queries;
    }

    private Set<Bytes> groupsOf(Bytes key) {
        return groupsByKey.computeIfAbsent(key, absent -> new LinkedHashSet<>());
    }
}
