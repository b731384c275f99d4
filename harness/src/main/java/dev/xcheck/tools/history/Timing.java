package dev.xcheck.tools.history;

import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Step;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** One kind of thing that time decides in a log, and the way to make a replay decide it alike without the time. */
interface Timing {
    /** Changes the commands of one step or transaction, once the model has played them. */
    interface Rewrite {
        /**
         * The command to send in this one's place.
         *
         * @param reply the model's; empty for a read that blocks
         * @param first takes any steps that must come before it
         */
        Step.Command of(Step.Command command, Optional<Reply> reply, Consumer<Step> first);
    }

    /** The steps that stand for what a timer is about to do on the model, at this time. */
    default List<Step> until(long now) {
        return List.of();
    }

    /** Called before the model plays these steps at this time. */
    Rewrite before(List<Step> unit, long now);
}
