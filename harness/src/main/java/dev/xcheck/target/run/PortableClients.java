package dev.xcheck.target.run;

import static java.util.Objects.requireNonNull;

import dev.xcheck.model.call.WokenClient;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.Role;
import dev.xcheck.target.resp.Connection;
import dev.xcheck.target.resp.Pipeline;
import dev.xcheck.target.resp.Pipelining;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The connections of one script on another implementation. */
final class PortableClients implements AutoCloseable {

    private final ServerSet servers;
    private final Script script;
    private final ReaderSilence silence;
    private final boolean sharesControl;
    private final Map<Integer, Pipeline> connected = new TreeMap<>();
    private final Map<Integer, Step.Command> blocked = new TreeMap<>();
    private final List<Step.Command> abandoned = new ArrayList<>();
    private final List<WokenClient> woken = new ArrayList<>();
    private boolean hasBlocked;

    /** A lone client uses xcheck's own connection, since some servers spend time on each that is open. */
    PortableClients(ServerSet servers, Script script, ReaderSilence silence) {
        this.servers = servers;
        this.script = script;
        this.silence = silence;
        this.sharesControl = !script.needsOwnConnections();
    }

    boolean sharesControl() {
        return sharesControl;
    }

    void expectStep(int index) {
        silence.expectStep(index);
    }

    boolean anyBlocked() {
        return !blocked.isEmpty();
    }

    /** The client's connection. One that is still blocked is given up, which the trace shows as a timeout. */
    Pipeline of(int client) {
        if (blocked.containsKey(client)) {
            abandon(client);
            woken.add(new WokenClient(client, script.protocol().nilArray()));
            silence.pause();
        }
        return sharesControl ? control() : connected.computeIfAbsent(client, absent -> connect());
    }

    private Pipeline connect() {
        Pipeline pipeline = servers.primary().open(Pipelining.PIPELINED);
        pipeline.acknowledgeAtOnce();
        pipeline.speak(script.protocol());
        pipeline.ask(Bytes.list("PING"));
        return pipeline;
    }

    /** Sends a read that may block. Gives its reply, or nothing if it has blocked. */
    Optional<Reply> read(Step.Command command) {
        Pipeline pipeline = of(command.client());
        Connection connection = pipeline.connection();
        connection.write(command.words());
        connection.flush();
        silence.afterRead(connection::getsInput);
        if (connection.hasInput()) {
            return Optional.of(pipeline.receive());
        }
        blocked.put(command.client(), command);
        hasBlocked = true;
        return Optional.empty();
    }

    /** Gives the readers time to be served. */
    void settle() {
        if (hasBlocked) {
            silence.afterStep(client -> blocked.containsKey(client)
                    && !requireNonNull(connected.get(client)).connection().getsInput());
        }
        receive();
    }

    /** Reads what has come to any client unasked, which for one that was not blocked is a reply too many. */
    boolean receive() {
        int before = woken.size();
        connected.forEach((client, pipeline) -> {
            if (pipeline.connection().hasInput()) {
                woken.add(new WokenClient(client, pipeline.receive()));
                blocked.remove(client);
            }
        });
        return woken.size() > before;
    }

    List<WokenClient> takeWoken() {
        List<WokenClient> taken = List.copyOf(woken);
        woken.clear();
        return taken;
    }

    /**
     * Closes the connections of the readers that still wait. A server may not notice that, and go on to give such a
     * reader an entry of the next script. So each is given an entry here.
     */
    void release() {
        List.copyOf(blocked.keySet()).forEach(this::abandon);
        for (Step.Command read : abandoned) {
            for (Bytes key : read.keys()) {
                control().ask(Bytes.list("DEL", key));
                read.words(Role.GROUP)
                        .forEach(group -> control().ask(Bytes.list("XGROUP", "CREATE", key, group, 0, "MKSTREAM")));
                control().ask(Bytes.list("XADD", key, StreamId.MAX, "f", "v"));
            }
            silence.pause();
        }
    }

    private void abandon(int client) {
        abandoned.add(requireNonNull(blocked.remove(client)));
        requireNonNull(connected.remove(client)).close();
        servers.abandonReader();
    }

    private Pipeline control() {
        return servers.primary().control();
    }

    @Override
    public void close() {
        connected.values().forEach(Pipeline::close);
    }
}
