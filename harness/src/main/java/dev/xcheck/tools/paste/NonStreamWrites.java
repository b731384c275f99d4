package dev.xcheck.tools.paste;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.CommandFlag;
import dev.xcheck.text.TextFormat;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Works out what commands that the model lacks, such as LPUSH, do to keys that stream commands use. */
final class NonStreamWrites {
    enum Effect {
        UNRELATED,
        /** The key now holds something that is no stream. */
        REPLACES,
        UNKNOWN
    }

    private static final List<String> OVERWRITING = TextFormat.words("SET SETEX PSETEX MSET");
    private static final List<String> CREATING =
            TextFormat.words("SETNX GETSET APPEND SETRANGE SETBIT INCR INCRBY DECR DECRBY HSET"
                    + " HSETNX HMSET HINCRBY LPUSH RPUSH SADD ZADD ZINCRBY PFADD GEOADD");
    private static final List<String> CHANGING = TextFormat.words("RENAMENX COPY RESTORE GETDEL");

    private final Set<Bytes> streamKeys = new HashSet<>();
    /** The keys that exist, if every step that can make a key did. */
    private Set<Bytes> existing = new HashSet<>();

    static boolean knows(String name) {
        return OVERWRITING.contains(name) || CREATING.contains(name) || CHANGING.contains(name);
    }

    /** Some stream command uses this key. */
    void watch(Bytes key) {
        streamKeys.add(key);
    }

    void follow(Step step) {
        if (!(step instanceof Step.Command command)) {
            return;
        }
        List<Bytes> keys = step.keys();
        switch (command.name()) {
            case "DEL", "UNLINK" -> keys.forEach(existing::remove);
            case "FLUSHALL" -> existing = new HashSet<>();
            case "RENAME" -> {
                if (keys.size() == 2 && existing.remove(keys.get(0))) {
                    existing.add(keys.get(1));
                }
            }
            default -> existing.addAll(command.is(CommandFlag.MAKES_KEY) ? keys : List.of());
        }
    }

    Effect effect(List<Bytes> words, Bytes key) {
        String name = words.get(0).keyword();
        if (!streamKeys.contains(key) || !knows(name)) {
            return Effect.UNRELATED;
        } else if (CHANGING.contains(name)) {
            return Effect.UNKNOWN;
        }
        List<String> options =
                name.equals("SET") ? words.stream().skip(3).map(Bytes::keyword).toList() : List.of();
        boolean refused = existing.contains(key)
                ? CREATING.contains(name) || options.contains("NX") || options.contains("GET")
                : options.contains("XX");
        return refused ? Effect.UNRELATED : Effect.REPLACES;
    }
}
