package dev.xcheck.target;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.target.external.ExternalServerOptions;
import dev.xcheck.target.launch.Launcher;
import dev.xcheck.target.launch.ProcessLauncher;
import dev.xcheck.target.resolve.TargetParser;
import dev.xcheck.target.resp.Pipelining;
import dev.xcheck.target.run.ServerSession;
import dev.xcheck.target.run.ServerTarget;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A real server on loopback, as its owner sees it. */
public final class OwnersServer implements AutoCloseable {
    private final ServerSession session;
    private final List<String> warnings = new ArrayList<>();

    /** Redis 8.2.3, with flags in redis-cli's quoting. */
    public OwnersServer(String... flags) {
        this("redis-8.2.3", List.of(flags));
    }

    public OwnersServer(String release, List<String> flags) {
        this(ProcessLauncher.ofRedis(release, TestServers.program(release), words(String.join(" ", flags))));
    }

    /** A cluster's node that serves no slot yet. */
    public static OwnersServer node() {
        return new OwnersServer(ProcessLauncher.ofRedis("a node", TestServers.program("redis-8.2.3"), List.of())
                .inCluster(words("--cluster-require-full-coverage no"))
                .orElseThrow());
    }

    private OwnersServer(Launcher launcher) {
        session = ServerSession.start(launcher, ServerTarget.TIMEOUT, Pipelining.PIPELINED);
    }

    private static List<String> words(String line) {
        return Quoting.split(Bytes.of(line)).stream().map(Bytes::chars).toList();
    }

    public String address() {
        return session.server().address().toString();
    }

    public ServerTarget lend(ExternalServerOptions external) {
        return lend("redis://" + address(), external);
    }

    public ServerTarget lend(String url, ExternalServerOptions external) {
        return TargetParser.resolve(Optional.of(url), List.of(), external, warnings::add);
    }

    public List<String> warnings() {
        return warnings;
    }

    public ServerSession session() {
        return session;
    }

    public Reply call(String line) {
        return session.control().call(words(line).toArray(String[]::new));
    }

    /** Data under the very names that scripts use. */
    public void fill() {
        for (String key : List.of("s", "t", "k", "jobs", "NOMKSTREAM", "STREAMS", "\"\"")) {
            call("XADD " + key + " 1-0 precious data");
            call("XGROUP CREATE " + key + " g 0");
        }
        call("SET u precious");
    }

    /** Every key of the current database, with its dump. */
    public Map<String, Reply> keyspace() {
        Map<String, Reply> dumps = new TreeMap<>();
        for (Reply key : call("KEYS *").items()) {
            Bytes name = ((Reply.Bulk) key).value();
            dumps.put(name.chars(), session.control().ask(List.of(Bytes.of("DUMP"), name)));
        }
        return dumps;
    }

    @Override
    public void close() {
        session.close();
    }
}
