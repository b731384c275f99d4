package dev.xcheck.script;

import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Reply;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The replies that the model expects of a script whenever it is run. */
public final class Predictions {
    private static final long SOME_TIME = 1_700_000_000_000L;
    private static final long YEARS_LATER = 1_900_000_000_000L;

    private Predictions() {}

    /** Each step's reply as redis-cli prints it, by the step's index. Replies that show the clock are left out. */
    public static Map<Integer, List<String>> of(Script script, Profile profile) {
        ModelRunner onStillClock = new ModelRunner(script, profile);
        ModelRunner onRunningClock = new ModelRunner(script, profile);
        Map<Integer, List<String>> replies = new HashMap<>();
        for (int i = 0; i < script.steps().size(); i++) {
            Step step = script.steps().get(i);
            long later = YEARS_LATER + i;
            Optional<Reply> reply = onStillClock.play(step, () -> SOME_TIME).reply();
            if (onRunningClock.play(step, () -> later).reply().equals(reply) && reply.isPresent()) {
                replies.put(i, ReplyText.lines(reply.get()));
            }
        }
        return replies;
    }
}
