package dev.xcheck.tools.history;

import dev.xcheck.model.Model;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.DatabaseKey;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.CommandFlag;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Puts each deadline off by a thousand years, and has a key expire at the point where it did. */
record Deadlines(Model model, int steps) implements Timing {
    private static final long DELAY = 1L << 45;
    private static final int MILLIS_A_SECOND = 1_000;

    @Override
    public List<Step> until(long now) {
        List<Step> expiring = new ArrayList<>();
        int selected = model.databaseOf(0);
        for (DatabaseKey key : model.timer().expired(now - 1)) {
            // A script that lets keys expire goes step by step, which a long one cannot afford.
            List<Step> expiry = steps > StateQueries.LONG_SCRIPT
                    ? List.of(Step.Command.of("PEXPIREAT", key.name(), 1))
                    : List.of(Step.Command.of("PEXPIRE", key.name(), 1), new Step.Wait(3));
            expiring.addAll(
                    key.database() == selected
                            ? expiry
                            : Stream.of(
                                            List.of(Step.Command.of("SELECT", key.database())),
                                            expiry,
                                            List.of(Step.Command.of("SELECT", selected)))
                                    .<Step>flatMap(List::stream)
                                    .toList());
        }
        return expiring;
    }

    @Override
    public Rewrite before(List<Step> unit, long now) {
        return (command, reply, first) -> command.is(CommandFlag.SETS_DEADLINE)
                        && reply.filter(Reply.Int.class::isInstance).isPresent()
                ? putOff(command, now)
                : command;
    }

    private static Step.Command putOff(Step.Command command, long now) {
        List<Bytes> words = command.words();
        long deadline = words.get(2).integer().orElseThrow() * (command.name().startsWith("P") ? 1 : MILLIS_A_SECOND)
                + (command.name().endsWith("AT") ? 0 : now);
        long later = deadline <= now ? 1 : deadline + Math.min(DELAY, Long.MAX_VALUE - deadline);
        return command.withWords(Bytes.list("PEXPIREAT", words.get(1), later, words.subList(3, words.size())));
    }
}
