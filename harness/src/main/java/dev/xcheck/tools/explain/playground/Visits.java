package dev.xcheck.tools.explain.playground;

import dev.xcheck.tools.explain.Explanation;
import java.util.LinkedHashMap;
import java.util.Map;

/** Finds the state that an address stands for. */
final class Visits {
    /** The address of an older one still has its script, and loses only Undo and the text in the prompt. */
    private static final int MOST_KEPT = 200;

    private final Map<String, Visit> byId = new LinkedHashMap<>();
    private Visit latest;

    Visits(Explanation first) {
        latest = Visit.of(first);
        keep(latest);
    }

    void add(Visit visit) {
        latest = keep(visit);
    }

    /** The bare address stands for the latest state. Throws {@link IllegalArgumentException} if one is damaged. */
    Visit at(FormFields address) {
        Visit kept = byId.get(address.get("visit"));
        if (kept != null) {
            return kept;
        } else if (!address.get("script").isEmpty()) {
            return keep(Visit.of(ScriptLink.decode(address.get("script"))));
        } else if (!address.get("visit").isEmpty()) {
            throw new IllegalArgumentException("This address holds no script, and the playground no longer has it.");
        }
        return latest;
    }

    private Visit keep(Visit visit) {
        byId.put(visit.id(), visit);
        if (byId.size() > MOST_KEPT) {
            byId.remove(byId.keySet().iterator().next());
        }
        return visit;
    }
}
