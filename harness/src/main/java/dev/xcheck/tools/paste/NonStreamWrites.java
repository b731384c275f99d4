package dev.xcheck.tools.paste;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.CommandFlag;
import dev.xcheck.text.TextFormat;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Works out what commands that the model lacks, such as LPUSH, do to keys that stream commands use. */
final class NonStreamWrites {
    enum Effect {
        UNRELATED,
        /** The key now holds something that is no stream. */
        REPLACES,
        UNKNOWN
    }

    private static final List<String> OVERWRITING = TextFormat.words("SET SETEX PSETEX");
    private static final List<String> CREATING =
            TextFormat.words("SETNX GETSET APPEND SETRANGE SETBIT INCR INCRBY DECR DECRBY HSET"
                    + " HSETNX HMSET HINCRBY LPUSH RPUSH SADD ZADD ZINCRBY PFADD GEOADD");
    /** Each may write a key that any of its words names. */
    private static final Pattern CHANGING = Pattern.compile(
            "RENAMENX|COPY|RESTORE|MIGRATE|GETDEL|DELEX|DELIFEQ|MSET.*|[SZ][A-Z]+STORE|GEOSEARCHSTORE|GEORADIUS.*|SORT|BITOP|PFMERGE|B?LMOVE|B?RPOPLPUSH|SMOVE");

    private static final List<String> CHANGING_ALL = TextFormat.words("REPLICAOF SLAVEOF FAILOVER SHUTDOWN");

    private final Set<Bytes> streamKeys = new HashSet<>();
    /** The keys that exist, if every step that can make a key did. */
    private Set<Bytes> existing = new HashSet<>();

    static boolean knows(String name) {
        return OVERWRITING.contains(name)
                || CREATING.contains(name)
                || CHANGING_ALL.contains(name)
                || CHANGING.matcher(name).matches();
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

    /** {@code asKey} gives the key that a word would name. */
    Effect effect(List<Bytes> words, UnaryOperator<Bytes> asKey) {
        String name = words.get(0).keyword();
        if (CHANGING_ALL.contains(name)
                || (name.equals("DEBUG")
                        && words.size() > 1
                        && words.get(1).keyword().matches("LOADAOF|RELOAD|RESTART"))
                || (CHANGING.matcher(name).matches()
                        && words.stream().skip(1).map(asKey).anyMatch(streamKeys::contains))) {
            return Effect.UNKNOWN;
        }
        Bytes key = words.size() > 1 ? asKey.apply(words.get(1)) : Bytes.EMPTY;
        if (!streamKeys.contains(key) || !(OVERWRITING.contains(name) || CREATING.contains(name))) {
            return Effect.UNRELATED;
        }
        List<String> options =
                name.equals("SET") ? words.stream().skip(3).map(Bytes::keyword).toList() : List.of();
        boolean refused = existing.contains(key)
                ? CREATING.contains(name) || options.contains("NX") || options.contains("GET")
                : options.contains("XX");
        return refused ? Effect.UNRELATED : Effect.REPLACES;
    }
}
