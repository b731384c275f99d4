package dev.xcheck.generate.commands;

import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.values.EntryFields;
import dev.xcheck.generate.values.NewIds;
import dev.xcheck.model.reply.Bytes;
import java.util.List;

/** Commands on whole keys. */
public final class KeyspaceCommands {
    private KeyspaceCommands() {}

    public static void delete(ScriptBuilder builder) {
        builder.command("DEL", some(builder)).send();
    }

    public static void exists(ScriptBuilder builder) {
        builder.command("EXISTS", some(builder)).send();
    }

    public static void rename(ScriptBuilder builder) {
        builder.command("RENAME", builder.key(), other(builder)).send();
    }

    public static void copy(ScriptBuilder builder) {
        builder.command("COPY", builder.key(), other(builder))
                .flag(builder.rng().percent(60), "REPLACE")
                .send();
    }

    /** Puts a copy of the stream in its place, by way of another key. */
    public static void exchange(ScriptBuilder builder) {
        Bytes other = other(builder);
        builder.command("COPY", builder.key(), other, "REPLACE").send();
        if (builder.rng().percent(50)) {
            builder.command("XADD", other, NewIds.next(builder), EntryFields.entry(builder))
                    .send();
        }
        builder.send(
                builder.rng().percent(70)
                        ? Bytes.list("RENAME", other, builder.key())
                        : Bytes.list("COPY", other, builder.key(), "REPLACE"));
    }

    public static void overwrite(ScriptBuilder builder) {
        builder.command("SET", builder.key(), "v").send();
    }

    public static void set(ScriptBuilder builder) {
        builder.command("SET", builder.anyKey(), "v").send();
    }

    private static List<Bytes> some(ScriptBuilder builder) {
        return builder.rng().percent(75) ? List.of(builder.key()) : List.of(builder.key(), builder.anyKey());
    }

    /** A second key, mostly not the selected one. */
    private static Bytes other(ScriptBuilder builder) {
        Bytes other = builder.anyKey();
        if (!other.equals(builder.key()) || builder.rng().percent(10)) {
            return other;
        }
        return builder.isSpareKey()
                ? builder.names().keys().get(0)
                : builder.names().spareKey();
    }
}
