package dev.xcheck.target;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Quoting;
import dev.xcheck.target.lent.Lending;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A real server on loopback, as its owner sees it. */
final class OwnersServer implements AutoCloseable {
    private final Session session;
    private final List<String> warnings = new ArrayList<>();

    /** Redis 8.2.3, with flags in redis-cli's quoting. */
    OwnersServer(String... flags) {
        this("redis-8.2.3", List.of(flags));
    }

    OwnersServer(String release, List<String> flags) {
        Launcher launcher =
                ProcessLauncher.ofRedis(release, TestServers.program(release), words(String.join(" ", flags)));
        session = Session.start(launcher, ServerTarget.TIMEOUT, Pipelining.PIPELINED);
    }

    private static List<String> words(String line) {
        return Quoting.split(Bytes.of(line)).stream().map(Bytes::chars).toList();
    }

    String address() {
        return session.server().address().toString();
    }

    ServerTarget lend(Lending lending) {
        return lend("redis://" + address(), lending);
    }

    ServerTarget lend(String url, Lending lending) {
        return Targets.resolve(Optional.of(url), List.of(), lending, warnings::add);
    }

    List<String> warnings() {
        return warnings;
    }

    Session session() {
        return session;
    }

    Reply call(String line) {
        return session.control().call(words(line).toArray(String[]::new));
    }

    /** Data under the very names that scripts use. */
    void fill() {
        for (String key : List.of("s", "t", "k", "jobs", "NOMKSTREAM", "STREAMS", "\"\"")) {
            call("XADD " + key + " 1-0 precious data");
            call("XGROUP CREATE " + key + " g 0");
        }
        call("SET u precious");
    }

    /** Every key of the current database, with its dump. */
    Map<String, Reply> keyspace() {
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
