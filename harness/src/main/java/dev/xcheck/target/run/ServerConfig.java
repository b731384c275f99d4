package dev.xcheck.target.run;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.BadInputException;
import dev.xcheck.script.Settings;
import dev.xcheck.target.resp.Pipeline;
import dev.xcheck.target.resp.ServerFaultException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Remembers a server's values of the parameters that scripts may set, so that only differences need be sent. */
public final class ServerConfig {
    private static final String UNKNOWN = "";

    private final Pipeline pipeline;

    /** A parameter that the server does not have, or does not show, is absent. */
    private final Map<String, String> values = new HashMap<>();

    /** Those that the server started with, of the parameters for which xcheck has no default. */
    private final Map<String, String> own = new HashMap<>();

    public ServerConfig(Pipeline pipeline) {
        this.pipeline = pipeline;
    }

    /** Asks the server. */
    public Map<String, String> read() {
        for (String name : Settings.DEFAULT_CONFIG.keySet()) {
            pipeline.send(Bytes.list("CONFIG", "GET", name), reply -> {
                List<Reply> pair = reply.items();
                if (pair.size() == 2) {
                    values.put(name, Pipeline.text(pair.get(1)));
                }
            });
        }
        pipeline.drain();
        Settings.LAZY_FREEING.stream()
                .filter(values::containsKey)
                .forEach(name -> own.computeIfAbsent(name, values::get));
        return new TreeMap<>(values);
    }

    /** Sets these, and the rest to their defaults. A value that the server refuses is the script's mistake. */
    public void set(Map<String, String> config) {
        Settings.DEFAULT_CONFIG.forEach((name, usual) -> {
            String wanted = config.getOrDefault(name, own.getOrDefault(name, usual));
            if (!wanted.equals(values.getOrDefault(name, usual))) {
                values.put(name, wanted);
                pipeline.send(Bytes.list("CONFIG", "SET", name, wanted), reply -> {
                    if (reply instanceof Reply.Failure failure) {
                        throw new BadInputException("the server refuses " + name + " " + wanted + ": "
                                + ServerFaultException.quote(failure));
                    }
                });
            }
        });
    }

    /** The server has these values, whether or not it shows them. */
    void assume(Map<String, String> fixed) {
        values.putAll(fixed);
    }

    /** A step may have changed this parameter. */
    void forget(String name) {
        values.replace(name, UNKNOWN);
    }
}
