package dev.xcheck.tools.record;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.xcheck.check.StreamSnapshot;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.BadInputException;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Trace;
import dev.xcheck.target.launch.Launcher;
import dev.xcheck.target.resp.Pipeline;
import dev.xcheck.target.resp.Pipelining;
import dev.xcheck.target.resp.ServerFaultException;
import dev.xcheck.target.run.ServerSession;
import dev.xcheck.tools.paste.StartingState;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Has a new server load an RDB file, and gives its streams as commands. */
public record Snapshot(Path file, Supplier<Launcher> launcher) implements StartingState {
    private static final Duration LOAD_LIMIT = Duration.ofMinutes(5);

    @Override
    public Map<Integer, List<List<Bytes>>> commands(Set<Bytes> keys) {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw new BadInputException("cannot read " + file);
        }
        try (ServerSession session = ServerSession.start(
                StartedServers.of(launcher.get(), "to load " + file), LOAD_LIMIT, Pipelining.PIPELINED)) {
            load(session);
            Map<Integer, List<List<Bytes>>> commands = new TreeMap<>();
            for (String database : session.info("keyspace").keySet()) {
                session.control().call("SELECT", database.substring("db".length()));
                commands.put(
                        Integer.valueOf(database.substring("db".length())),
                        streams(session.control()).stream()
                                .filter(key -> keys.isEmpty() || keys.contains(key))
                                .flatMap(key -> rebuild(key, session.control()).stream())
                                .toList());
            }
            return commands;
        } catch (ServerFaultException failure) {
            throw new BadInputException("the server cannot load " + file + ": it " + failure.account()
                    + ". Name a --target that is no older than the server which wrote it");
        }
    }

    private void load(ServerSession session) {
        Map<String, String> place = Stream.of("dir", "dbfilename")
                .collect(toMap(
                        name -> name,
                        name -> session.control().call("CONFIG", "GET", name).items().stream()
                                .skip(1)
                                .map(Pipeline::text)
                                .collect(joining())));
        session.server().copyIn(file, requireNonNull(place.get("dir")), requireNonNull(place.get("dbfilename")));
        session.control().call("DEBUG", "RELOAD", "NOSAVE");
    }

    private static SortedSet<Bytes> streams(Pipeline control) {
        SortedSet<Bytes> keys = new TreeSet<>();
        String cursor = "0";
        do {
            List<Reply> page = control.call("SCAN", cursor, "COUNT", "1000", "TYPE", "stream")
                    .items();
            cursor = Pipeline.text(page.get(0));
            page.get(1).items().forEach(key -> keys.add(new Bytes(Pipeline.text(key))));
        } while (!cursor.equals("0"));
        return keys;
    }

    private static List<List<Bytes>> rebuild(Bytes key, Pipeline control) {
        List<Bytes> query = StateQueries.whole(List.of(key)).get(0);
        List<List<Bytes>> commands =
                StreamCommands.of(key, StreamSnapshot.Part.whole(new Trace.Observation(query, control.ask(query))));
        if (control.ask(Bytes.list("PEXPIRETIME", key)) instanceof Reply.Int deadline && deadline.value() > 0) {
            commands.add(Bytes.list("PEXPIREAT", key, deadline.value()));
        }
        return commands;
    }
}
