package dev.xcheck.model.call;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The scripts and functions that the model knows. Each runs its arguments as a command. */
public enum Lua {
    EVAL("EVAL", "return redis.pcall(unpack(ARGV))", Protocol.RESP2),
    EVAL_RESP3("EVAL", "redis.setresp(3) return redis.pcall(unpack(ARGV))", Protocol.RESP3),
    FUNCTION("FCALL", "xcheck_resp2", Protocol.RESP2),
    FUNCTION_RESP3("FCALL", "xcheck_resp3", Protocol.RESP3);

    /** Gives a server the two functions. */
    public static final List<Bytes> LOAD = Bytes.list("FUNCTION", "LOAD", "REPLACE", """
            #!lua name=xcheck
            redis.register_function('xcheck_resp2', function(keys, words) return redis.pcall(unpack(words)) end)
            redis.register_function('xcheck_resp3', function(keys, words) redis.setresp(3) return redis.pcall(unpack(words)) end)""");

    public static final List<Bytes> UNLOAD = Bytes.list("FUNCTION", "DELETE", "xcheck");

    private final String command;
    private final String script;
    private final Protocol protocol;

    Lua(String command, String script, Protocol protocol) {
        this.command = command;
        this.script = script;
        this.protocol = protocol;
    }

    /** The one that an EVAL or an FCALL names, if any. */
    public static Optional<Lua> calledBy(List<Bytes> words) {
        return Arrays.stream(values())
                .filter(lua -> words.size() > 1
                        && words.get(0).is(lua.command)
                        && words.get(1).chars().equals(lua.script))
                .findFirst();
    }

    /** The command that runs this one in Lua. */
    public List<Bytes> call(List<Bytes> words, List<Bytes> keys) {
        return Bytes.list(command, script, keys.size(), keys, words);
    }

    public boolean isFunction() {
        return command.equals("FCALL");
    }

    /** That in which Lua gets the reply. */
    public Protocol protocol() {
        return protocol;
    }
}
