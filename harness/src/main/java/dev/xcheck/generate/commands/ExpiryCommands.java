package dev.xcheck.generate.commands;

import dev.xcheck.generate.builder.NumberArguments;
import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.builder.TimeArguments;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Step;
import java.util.ArrayList;
import java.util.List;

/**
 * Times to live. One is hours long, is the longest that can be set, is over already, or runs out in a wait that follows
 * at once.
 */
public final class ExpiryCommands {
    private static final List<String> CONDITIONS = List.of("NX", "XX", "GT", "LT");
    private static final List<String> QUERIES = List.of("TTL", "PTTL", "EXPIRETIME", "PEXPIRETIME");
    private static final int LAPSE_MILLIS = 3;

    private ExpiryCommands() {}

    public static void any(ScriptBuilder builder) {
        Rng rng = builder.rng();
        switch (rng.below(9)) {
            case 0, 1, 2, 3, 4 -> set(builder);
            case 5 -> builder.command("PERSIST", builder.key()).send();
            case 6, 7 -> builder.command(rng.pick(QUERIES), builder.key()).send();
            default -> builder.command("UNLINK", builder.key()).send();
        }
    }

    public static void lapse(ScriptBuilder builder) {
        lapse(builder, 1, LAPSE_MILLIS);
    }

    /** Lets the key expire, unless a transaction is open. */
    public static void lapse(ScriptBuilder builder, int millis, int waitMillis) {
        if (!builder.inTransaction() && builder.plan().allows("PEXPIRE")) {
            builder.append(Step.Command.of("PEXPIRE", builder.key(), millis));
            builder.append(new Step.Wait(waitMillis));
        }
    }

    /**
     * A condition decides something only on a key that has a time to live, so each may be tried right after one is set.
     */
    private static void set(ScriptBuilder builder) {
        Rng rng = builder.rng();
        Bytes key = builder.key();
        boolean absolute = rng.percent(50);
        boolean inSeconds = rng.percent(50);
        String name = (inSeconds ? "" : "P") + "EXPIRE" + (absolute ? "AT" : "");
        builder.command(name, key, time(rng, absolute, inSeconds))
                .flag(rng.percent(40), rng.pick(CONDITIONS))
                .send();
        if (rng.percent(40)) {
            List<String> conditions = new ArrayList<>(CONDITIONS);
            rng.shuffle(conditions);
            for (String condition : conditions) {
                builder.command(name, key, time(rng, absolute, inSeconds), condition)
                        .send();
            }
        }
    }

    /** For PEXPIREAT. */
    public static long deadline(Rng rng) {
        return time(rng, true, false);
    }

    private static long time(Rng rng, boolean absolute, boolean inSeconds) {
        if (absolute && rng.percent(15)) {
            return inSeconds ? rng.around(Long.MAX_VALUE / 1000) : Long.MAX_VALUE;
        }
        long millis = rng.percent(10)
                ? -rng.below(2) * TimeArguments.HOUR
                : (absolute ? TimeArguments.FUTURE : 0) + rng.between(1, 3) * TimeArguments.HOUR + rng.below(2) * 500L;
        return NumberArguments.orEdge(rng, inSeconds ? millis / 1000 : millis);
    }
}
