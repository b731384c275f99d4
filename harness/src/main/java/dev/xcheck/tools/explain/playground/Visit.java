package dev.xcheck.tools.explain.playground;

import dev.xcheck.script.Script;
import dev.xcheck.tools.explain.Explanation;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * One state of the playground's page, with an address of its own. A form acts on the state that showed it, so sending
 * it twice does no more than sending it once, and two tabs do not disturb each other.
 *
 * @param before the state that Undo goes back to
 * @param draft the text in the prompt
 * @param error why the last form was refused, or empty
 * @param notes what else there is to say of the last form
 */
record Visit(
        String id, Explanation explanation, @Nullable Visit before, String draft, String error, List<String> notes) {
    static Visit of(Explanation explanation) {
        return new Visit(newId(), explanation, null, "", "", List.of());
    }

    /** Random, so that an address from an earlier playground never names a state of this one. */
    private static String newId() {
        return Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), Character.MAX_RADIX);
    }

    Script script() {
        return explanation.script();
    }

    /** The state after an action. One that changes nothing leaves nothing to undo. */
    Visit changedTo(Explanation changed) {
        return changed.script().equals(script()) ? this : new Visit(newId(), changed, this, "", "", List.of());
    }

    Visit undone() {
        return before == null ? this : before;
    }

    Visit showing(String typed, List<String> remarks) {
        return new Visit(newId(), explanation, before, typed, "", remarks);
    }

    Visit refusing(String typed, String cause) {
        return new Visit(newId(), explanation, before, typed, cause, List.of());
    }

    /** What follows the {@code ?} in its address. */
    String query() {
        return "visit=" + id
                + ScriptLink.encode(explanation).map(link -> "&script=" + link).orElse("");
    }
}
