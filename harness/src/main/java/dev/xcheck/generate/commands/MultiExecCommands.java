package dev.xcheck.generate.commands;

import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.builder.StepGenerator;

/** Transactions: commands that run as one unit, or are abandoned as one. */
public final class MultiExecCommands {
    private MultiExecCommands() {}

    /** Wraps steps in WATCH and EXEC, which shows whether they count as a change of the key. */
    public static void watched(ScriptBuilder builder, StepGenerator generator) {
        builder.send("WATCH", builder.key());
        generator.generate(builder);
        inOne(builder, nothing -> {});
    }

    /** Wraps steps in MULTI and EXEC, unless the plan has no transactions. */
    public static void inOne(ScriptBuilder builder, StepGenerator generator) {
        if (builder.plan().allows("EXEC")) {
            builder.send("MULTI");
        }
        generator.generate(builder);
        if (builder.inTransaction()) {
            builder.send("EXEC");
        }
    }
}
